#version 450
layout(location = 0) in float range;
layout(location = 0) out float fog;
void main() {
    mediump float scaled = range * 0.0009765625;
    fog = scaled * 0.5;  // optimized: OpFMul %float % %float_0_00048828125
}
// optimized-not: RelaxedPrecision
