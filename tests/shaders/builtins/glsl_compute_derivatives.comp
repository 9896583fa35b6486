#version 450
#extension GL_KHR_compute_shader_derivatives : enable
layout(local_size_x = 2, local_size_y = 2) in;
float early(float x) { return dFdx(x); }  // error: requires 'layout(derivative_group_quadsKHR) in;'
layout(derivative_group_quadsKHR) in;
void main() { dFdy(early(1)); }
