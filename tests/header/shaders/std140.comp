#version 450
#include "light.glsl"
layout(local_size_x = 1) in;

layout(binding = 2) uniform Frame {
    float time;
    vec3 eye;
    mat3 basis;
    float weights[3];
    Light lights[2];
    layout(row_major) mat2x3 skew;
    ivec2 grid[2][2];
    layout(offset = 400) bvec2 flags;
} frame;

layout(binding = 0) buffer Results { float results[]; };

void main() {
    results[0] = frame.eye.z;
    results[1] = frame.basis[2].y;
    results[2] = frame.weights[2];
    results[3] = frame.lights[1].isOn ? frame.lights[1].range.y : 0.0;
    results[4] = frame.skew[1].z;
    results[5] = float(frame.grid[1][0].y);
    results[6] = frame.flags.y ? 7.0 : 0.0;
}
