#version 450
layout(binding = 0) buffer Output { mat2 diagonal, corner; vec4 grown[2]; mat2 mixed; };
layout(binding = 1) buffer Input { vec4 v; };  // input: 1.0 2.0 3.0 4.0
void main() {
    diagonal = mat2(v.y);                            // output: 2.0 0.0 0.0 2.0
    corner = mat2(mat3(v.xyz, v.wzy, v.xxx));        // output: 1.0 2.0 4.0 3.0
    mat3x4 larger = mat3x4(mat2(v));
    grown[0] = larger[1];                            // output: 3.0 4.0 0.0 0.0
    grown[1] = larger[2];                            // output: 0.0 0.0 1.0 0.0
    mixed = mat2(int(v.w), v.xyz);                   // output: 4.0 1.0 2.0 3.0
}
