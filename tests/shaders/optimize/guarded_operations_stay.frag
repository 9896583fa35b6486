#version 450
layout(constant_id = 0) const int kLength = 4;
layout(binding = 0) uniform Optional { float value; };
layout(location = 0) in vec4 lanes;
layout(location = 1) flat in int index;
layout(location = 0) out vec4 color;
float weights[kLength];
void main() {
    const vec4 doubled = lanes * 2.0;
    float a = 0.0, b = 0.0;
    int c = 0;
    if (index == 9) a = value;                 // optimized-ir: = If
                                               // optimized-ir: Load
    if (index < 4) b = doubled[index];         // optimized-ir: = If
                                               // optimized-ir: VectorExtractDynamic
    if (abs(lanes.x) < 1e9) c = int(lanes.x);  // optimized-ir: = If
                                               // optimized-ir: ConvertFToS
    weights[index] = lanes.y;
    color = vec4(a, b, c, kLength > 3 ? weights[3] : 0.0);
}
// optimized-ir-not: Select
