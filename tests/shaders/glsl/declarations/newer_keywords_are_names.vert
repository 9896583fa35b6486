#version 330
struct int16_t { int bits; };
void main() {
    float sample = 1.0, patch = 2.0, buffer = 3.0;
    int16_t demote = int16_t(4);
    sample += patch * buffer;
    gl_Position = vec4(sample, demote.bits, 0, 1);
}
