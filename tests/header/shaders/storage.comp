#version 450
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#include "light.glsl"
layout(local_size_x_id = 5, local_size_y = 4) in;

layout(constant_id = 0) const bool FAST = true;
layout(constant_id = 1) const int BIAS = -3;
layout(constant_id = 2) const float SCALE = 1.0;
layout(constant_id = 3) const double TINY = 1e-300lf;
layout(constant_id = 4) const float16_t HALF = 0.5hf;

layout(buffer_reference) buffer Node;
layout(buffer_reference, std430) buffer Node {
    Node next;
    f16vec3 color;
    uint8_t tag;
};

layout(push_constant, scalar) uniform Root {
    layout(offset = 8) Node first;
    uint16_t count;
};

layout(std140) uniform Sun { Light sun; };
layout(std430) buffer Lamps {
    vec4 ambient;
    uint count;
    Light lamps[];
} lamps;
buffer Counts {
    vec4 total;
    uint counts[];
};
layout(set = 1, binding = 3) uniform sampler2D textures[];
layout(set = 2) uniform texture2D layers[2][3];

void main() {
    lamps.count = FAST ? uint(first.next.tag) + count : BIAS;
    total = textureLod(textures[nonuniformEXT(lamps.count)], vec2(0), 0);
}
