#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(binding = 0) buffer Output { int promoted, wrapped; uint high; float half_; };
layout(binding = 1) buffer Input { int n; };  // input: 200
int pick(int x) { return 1; }
int pick(int64_t x) { return 2; }
void main() {
    promoted = pick(int8_t(n));                 // output: 1
    wrapped = int8_t(n) + 1s;                   // output: -55
    high = uint((n * 0x100000000ul) >> 33);     // output: 100u
    half_ = uint8_t(n) * 0.5hf;                 // output: 100.0
}
