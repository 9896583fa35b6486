#version 460
#extension GL_KHR_compute_shader_derivatives : require
layout(local_size_x = 6, derivative_group_linearKHR) in;  // error: a multiple of 4 invocations
void main() {}
