#version 450
// options: stage=frag
#define SQUARE(x) ((x) * (x))
#if defined(TAPS) && TAPS > 4
#define WEIGHT 0.25
#else
#define WEIGHT 0.5
#endif
struct Light { vec3 direction; bool on; mat2x3 basis; };
layout(std140, binding = 0) uniform Scene { Light lights[2]; layout(row_major) mat4 view; } scene;
layout(std430, binding = 1) buffer Counts { uint total; float weights[]; };
layout(binding = 2) uniform sampler2D albedo[2];
layout(constant_id = 0) const int kSteps = 3;
layout(location = 0) in vec2 uv;
layout(location = 1) flat in ivec2 index;
layout(location = 0) out vec4 colour;

float shade(Light light, sampler2D map, inout vec3 sum) {
    if (!light.on) return 0.0;
    sum.zx += light.basis[1].xy * textureOffset(map, uv, ivec2(1, 0)).r;
    return SQUARE(max(dot(light.direction, sum), WEIGHT));
}

void main() {
    vec3 sum = vec3(dFdx(uv), 1.0);
    float history[kSteps + 1];
    for (int i = 0; i < kSteps; ++i) {
        history[i] = shade(scene.lights[i & 1], albedo[1], sum);
        switch (index.x) {
        case 0: continue;
        case 1: discard;
        default: atomicAdd(total, uint(weights.length())); break;
        }
    }
    colour = scene.view * vec4(sum, index.y > 0 ? history[index.y] : weights[0]);
}
