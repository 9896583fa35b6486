#version 450
#extension GL_EXT_function_control_attributes : require
#extension GL_EXT_spirv_intrinsics : require
layout(points) in;
precise layout(points, max_vertices = 1) out;        // error: 'precise' cannot be used on a default layout declaration
layout(stream = 1) out float gl_ClipDistance[2];     // error: 'stream' cannot be used on this built-in variable
layout(location = 1) out float weights[];
layout(location = 3) out float weights[2];           // error: redeclaration of 'weights' changes its qualifiers
layout(location = 5) out float ids[];
flat out float ids[2];                               // error: redeclaration of 'ids' changes its qualifiers
[[noinline]] int counter;                            // error: must be followed by a function declaration
struct Pair { spirv_literal int first; };            // error: 'spirv_literal' cannot be used on a member
spirv_decorate(0) const float kHalf = 0.5;           // warning: a SPIR-V decoration on a constant is ignored
spirv_decorate(0) float getHalf() { return kHalf; }  // warning: a SPIR-V decoration on a function result is ignored
void main() {}
