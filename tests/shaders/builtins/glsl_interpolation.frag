#version 450
layout(location = 0) in vec4 colors[2];
layout(location = 0) out vec4 o;
void main() {
    o.xy = interpolateAtSample(colors[1].wz, 2);  // spirv: OpExtInst %v4float % InterpolateAtSample
    // spirv: OpVectorShuffle %v2float % % 3 2
    o.z = interpolateAtCentroid(colors[0].y);     // spirv: OpExtInst %v4float % InterpolateAtCentroid
}
