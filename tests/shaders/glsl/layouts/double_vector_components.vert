#version 450
layout(location = 0) flat out dvec3 centers[2];
layout(location = 1, component = 2) flat out double firstRadius;
layout(location = 3, component = 2) flat out double secondRadius;
void main() {}
// spirv: OpDecorate %secondRadius Component 2
