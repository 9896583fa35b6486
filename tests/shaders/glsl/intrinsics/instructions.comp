#version 450
#extension GL_EXT_spirv_intrinsics : require
spirv_instruction(id = 128) int add(int a, int b);
spirv_instruction(id = 81) float extract(vec4 v, spirv_literal uint lane);
spirv_instruction(set = "GLSL.std.450", id = 35) float split(float x, spirv_by_reference float whole);
layout(binding = 0) buffer Output { int sum; float lane, fraction, whole; int shared_; };
layout(binding = 1) buffer Input { vec4 v; };  // input: 1.0 2.0 3.25 4.0
void increment(spirv_by_reference int x) { ++x; }
void main() {
    sum = add(int(v.x), 41);          // output: 42
    lane = extract(v, 3);             // output: 4.0
    float part;
    fraction = split(v.z, part);      // output: 0.25
    whole = part;                     // output: 3.0
    shared_ = 6;
    increment(shared_);               // output: 7
}
