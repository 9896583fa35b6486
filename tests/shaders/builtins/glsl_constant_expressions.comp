#version 450
layout(binding = 0) buffer Output { float o[]; };
const mat2 kInverse = inverse(mat2(1, 2, 3, 4));
const mat3x2 kOuter = outerProduct(vec2(1, 2), vec3(3, 4, 5));
const vec3 kBent = refract(vec3(0.6, -0.8, 0), vec3(0, 1, 0), 0.5);
const vec2 kHalves = unpackHalf2x16(packHalf2x16(vec2(0.1, -3)));
shared float sized[bitCount(0xF0) + findMSB(8) + int(ceil(sqrt(5.0))) + int(any(lessThan(vec2(1), vec2(0, 2))))];
void main() {
    o[0] = kInverse[1][0];                       // output: 1.5
    o[1] = kOuter[2][1];                         // output: 10.0
    o[2] = transpose(kOuter)[0][2];              // output: 5.0
    o[3] = kBent.y;                              // output: -0.953939
    o[4] = kHalves.x;                            // output: 0x3dccc000
    o[5] = sized.length();                       // output: 11.0
    o[6] = determinant(mat3(2, 0, 1, 1, 3, 2, 1, 1, 4));  // output: 18.0
    o[7] = (vec2(1, 2) * mat2(1, 2, 3, 4)).y;    // output: 11.0
    o[8] = (mat2(1, 2, 3, 4) * vec2(1, 2)).y;    // output: 10.0
}
// spirv-not: OpExtInst %
