#version 450
#extension GL_ARB_fragment_shader_interlock : enable
layout(pixel_interlock_ordered) in;
layout(binding = 0) coherent buffer Data { uint count; };
void main() {
    beginInvocationInterlockARB();  // spirv: OpBeginInvocationInterlockEXT
    ++count;
    endInvocationInterlockARB();    // spirv: OpEndInvocationInterlockEXT
}
