#version 450
layout(location = 0) flat out dvec3 centers[2];
layout(location = 1, component = 2) flat out double radii[2];  // error: 'centers'
layout(location = 4) flat out dvec4 plane;
layout(location = 5, component = 2) flat out double weight;  // error: 'plane'
void main() {}
