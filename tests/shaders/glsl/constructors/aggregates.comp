#version 450
struct Light { vec2 at; float power[2]; };
layout(binding = 0) buffer Output { float values[4]; int lengths[3]; };
layout(binding = 1) buffer Input { int n; };  // input: 3
void main() {
    Light light = Light(ivec2(n, 4), float[](n, 0.5));
    float grid[][] = float[][](float[](1, 2, n), float[](4, 5, 6));
    Light listed[] = {{{1, 2}, {3, 4}}, light,};
    mat2 m = {vec2(7, 8), {9, n}};
    values = float[4](light.power[0], grid[1][n - 1], listed[1].at.y, m[1].y);  // output: 3.0 6.0 4.0 3.0
    lengths = int[](grid.length(), grid[0].length(), listed.length());          // output: 2 3 2
}
