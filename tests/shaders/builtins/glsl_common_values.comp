#version 450
layout(binding = 0) buffer Output { float o[]; };
layout(binding = 1) buffer Input { float a, b; };  // input: -2.5 2.0
void main() {
    o[0] = mod(a, b);                                // output: 1.5
    o[1] = roundEven(a);                             // output: -2.0
    o[2] = fract(a * 0.5);                           // output: 0.75
    o[3] = modf(a, o[4]);                            // output: -0.5 -2.0
    int exponent;
    o[5] = frexp(a, exponent);                       // output: -0.625
    o[6] = ldexp(b, exponent);                       // output: 8.0
    o[7] = mix(vec2(a), vec2(b), bvec2(false, true)).y;  // output: 2.0
    o[8] = step(0, vec2(a, b)).y;                    // output: 1.0
    o[9] = smoothstep(0, 4, vec2(b)).x;              // output: 0.5
    o[10] = clamp(vec3(a), -1, 1).z;                 // output: -1.0
    o[11] = atan(b, -b);                             // output: 2.35619
    o[12] = outerProduct(vec2(1, a), vec3(3, 4, b))[2][1];  // output: -5.0
    o[13] = transpose(mat2x3(1, 2, a, 4, 5, 6))[2][0];      // output: -2.5
}
