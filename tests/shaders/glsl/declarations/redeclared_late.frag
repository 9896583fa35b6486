#version 450
float depth() { return gl_FragCoord.z; }
layout(origin_upper_left) in vec4 gl_FragCoord;       // error: must be redeclared before its first use
layout(location = 1) out float gl_FragDepth;          // error: 'location' cannot be used on this built-in variable
in float gl_ClipDistance[2];
in float gl_ClipDistance[3];                          // error: already has 2 elements
layout(constant_id = 1) gl_MaxComputeWorkGroupSize;   // error: only a scalar built-in constant
layout(location = 0) out double wide;                 // error: cannot have a 64-bit type
layout(binding = 0, input_attachment_index = 0) uniform sampler2D image;  // error: only a subpass input can have
layout(early_fragment_tests) in float tested;         // error: 'early_fragment_tests' applies to the whole stage and cannot qualify a variable
void main() {}
