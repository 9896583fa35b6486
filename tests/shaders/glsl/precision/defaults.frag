#version 310 es
precision mediump float;
layout(location = 0) in float relaxed;
layout(location = 1) in highp float full;
layout(location = 0) out highp vec2 result;
void main() {
    float outer = relaxed;
    {
        precision highp float;
        float inner = full;
        result.x = inner;
    }
    float after = outer;
    result.y = after;
}
// spirv: OpDecorate %outer RelaxedPrecision
// spirv: OpDecorate %after RelaxedPrecision
// spirv-not: OpDecorate %inner RelaxedPrecision
// spirv-not: OpDecorate %full RelaxedPrecision
