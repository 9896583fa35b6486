#version 460
#extension GL_EXT_long_vector : require
layout(constant_id = 0) const uint kLength = 0;
layout(binding = 0) buffer Data { float first; vector<float, kLength> rest; };
// ir: Store
void main() { first = 1; }
