#version 450
// options: target=opengl
layout(binding = 0) uniform atomic_uint a[2];
layout(binding = 0, offset = 4) uniform atomic_uint b;   // error: overlaps 'a'
layout(binding = 1, offset = 2) uniform atomic_uint c;   // error: a multiple of 4
uniform atomic_uint d;                                   // error: an atomic counter requires a 'binding'
layout(set = 1, binding = 0) uniform sampler2D e;        // error: requires a Vulkan target
void main() { uint n = b + 1u; }                         // error: only by atomicCounter()
