#version 450
#extension GL_EXT_multiveiw : enable      // warning: extension not supported: GL_EXT_multiveiw
#extension GL_EXT_multiview : warn
#extension GL_EXT_device_group : please   // error: invalid extension behavior 'please': expected 'require', 'enable', 'warn' or 'disable'
#extension all : enable                   // error: invalid behavior 'enable' for 'all': expected 'warn' or 'disable'
#extension GL_EXT_device_group            // error: expected '#extension name : behavior'
int view() { return gl_ViewIndex; }       // warning: set to 'warn'
#extension GL_EXT_multiview : disable
void main() { gl_ViewIndex; }             // error: requires
