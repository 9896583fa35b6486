RWStructuredBuffer<float> o : register(u0);
StructuredBuffer<float> i : register(t1);  // input: -2.5 2.0
[numthreads(1, 1, 1)]
void main() {
    float a = i[0], b = i[1];
    o[0] = fmod(a, b);                          // output: -0.5
    o[1] = round(a);                            // output: -2.0
    o[2] = sign(a) / 2;                         // output: 0.0
    o[3] = ldexp(a, b);                         // output: -10.0
    o[4] = log10(50 * b);                       // output: 2.0
    o[5] = lerp(float2(0, a), 1, 0.5).y;        // output: -0.75
    o[6] = max(int(a), b - 5);                  // output: -2.0
    o[7] = lit(b, 3, b).z;                      // output: 9.0
    o[8] = dst(b.xxxx, a.xxxx).y;               // output: -5.0
    o[9] = saturate(float2x2(a, b, 0.5, 0))[0][1];  // output: 1.0
    o[10] = select(bool2(true, false), a, b).y;     // output: 2.0
    o[11] = any(int2x2(0, 0, 0, b)) + all(float3(a, b, 0));  // output: 1.0
    o[12] = f16tof32(f32tof16(float2(a, b))).x;     // output: -2.5
    int whole;
    o[13] = modf(a, whole) + 10 * whole;            // output: -20.5
    o[14] = isfinite(a / (b - 2)) + 2 * isnormal(a);  // output: 2.0
}
