#version 450
// Averages each square of samples into one 8-bit pixel.
layout(local_size_x = 8, local_size_y = 8) in;

layout(constant_id = 0) const int SAMPLES_PER_SIDE = 1;

layout(rgba16f) uniform readonly image2D radiance;

writeonly buffer Picture {
    uint pixels[];
};

void main() {
    ivec2 size = imageSize(radiance) / SAMPLES_PER_SIDE;
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    vec3 sum = vec3(0.0);
    for (int y = 0; y < SAMPLES_PER_SIDE; ++y) {
        for (int x = 0; x < SAMPLES_PER_SIDE; ++x) {
            sum += 1.0 - exp(-1.4 * imageLoad(radiance, pixel * SAMPLES_PER_SIDE + ivec2(x, y)).rgb);
        }
    }
    vec3 color = pow(sum / float(SAMPLES_PER_SIDE * SAMPLES_PER_SIDE), vec3(1.0 / 2.2));
    pixels[pixel.y * size.x + pixel.x] = packUnorm4x8(vec4(color, 1.0));
}
