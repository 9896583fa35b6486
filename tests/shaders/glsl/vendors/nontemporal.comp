#version 460
#extension GL_EXT_nontemporal_keyword : require
#extension GL_EXT_function_control_attributes : require
layout(binding = 0) buffer Data { nontemporal int streamed; int kept; };
[[noinline]] int twice(int x) { return 2 * x; }
void main() { streamed = twice(kept); }
// spirv: DontInline
// spirv: Nontemporal
