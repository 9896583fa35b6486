[numthreads(1, 1, 1)]
void main() {
    float a = 0x1.8;   // error: requires an exponent
    float b = 1.0f16;  // error: requires 16-bit types
    float c = 1f32;    // error: unknown suffix
}
