RWStructuredBuffer<float> values;
[numthreads(1, 1, 1)]
void main() {
    // spirv: NoContraction
    // optimized: NoContraction
    values[0] = mad(values[1], values[2], values[3]);  // optimized: Fma
}
