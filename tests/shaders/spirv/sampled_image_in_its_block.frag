#version 460
layout(binding = 0) uniform texture2D map;
layout(binding = 1) uniform sampler bilinear;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 colour;
void main() { colour = texture(sampler2D(map, bilinear), uv.x > 0.5 ? uv : dFdx(uv)); }
// spirv: OpPhi
// spirv: OpSampledImage
