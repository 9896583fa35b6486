#version 450
#extension GL_ARB_fragment_shader_interlock : require
layout(pixel_interlock_ordered) in;
void main() {
    beginInvocationInterlockARB();
    endInvocationInterlockARB();
    endInvocationInterlockARB();  // error: only once
}
