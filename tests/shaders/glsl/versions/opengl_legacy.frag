#version 110
// options: target=opengl
uniform sampler2D image;
uniform vec4 tint;
varying vec2 uv;
void main() { gl_FragColor = texture2D(image, uv) * tint; }
// spirv: OriginLowerLeft
// spirv: OpDecorate %gl_FragColor Location 0
