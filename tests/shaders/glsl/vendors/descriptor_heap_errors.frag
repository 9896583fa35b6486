#version 460
#extension GL_EXT_descriptor_heap : require
layout(descriptor_heap) uniform texture2D single;                     // error: a 'descriptor_heap' variable must be a one-dimensional array, not 'texture2D'
layout(descriptor_heap) uniform sampler2D combined[];                 // error: a 'descriptor_heap' variable cannot have the combined image sampler type 'sampler2D'
layout(descriptor_heap, binding = 0) uniform sampler bound[];         // error: cannot be combined with 'binding'
layout(descriptor_stride = 64) uniform sampler strided[2];            // error: 'descriptor_stride' requires 'descriptor_heap'
layout(descriptor_heap, descriptor_stride = 48) uniform sampler odd[];  // error: a power of two
void main() {}
