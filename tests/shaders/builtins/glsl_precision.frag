#version 310 es
// A texel has its sampler's precision, and a bit pattern is always highp.
layout(binding = 0) uniform highp sampler2D exact;
layout(location = 0) in mediump vec2 uv;
layout(location = 0) out highp vec4 o;
void main() {
    o = texture(exact, uv);
    o.x = uintBitsToFloat(packHalf2x16(uv));
}
// spirv: OpImageSampleImplicitLod
