#version 330
#extension GL_EXT_shader_16bit_storage : enable
uniform sampler2D colors;
uniform samplerCube sky;
uniform Halves { float16_t small; };
in vec2 uv;
void main() {
    fma(1.0, 2.0, 3.0);  // error: 'fma' requires version 400, or '#extension GL_ARB_gpu_shader5 : enable'
    dot(uv, vec3(1));    // error: no matching function for 'dot(vec2, vec3)'
    dFdx(uv);            // error: 'dFdx'
    texture(colors, uv, 1.0);                 // error: 'texture'
    textureOffset(colors, uv, ivec2(uv));     // error: must be a constant expression
    textureOffset(colors, uv, ivec2(0, 8));   // error: requires an offset from -8 to 7, got 8
    textureOffset(sky, vec3(1), ivec3(0));     // error: no matching function
    normalise(uv);       // error: did you mean 'normalize'
    abs(small);          // error: GL_EXT_shader_explicit_arithmetic_types_float16
}
