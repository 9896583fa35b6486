RWStructuredBuffer<float> o : register(u0);
StructuredBuffer<float> i : register(t1);  // input: 1.0
[numthreads(1, 1, 1)]
void main() {
    float2x3 m = {i[0], 2, 3, 4, 5, 6};
    o[0] = mul(m, float3(1, 10, 100)).y;         // output: 654.0
    o[1] = mul(float2(1, 10), m).z;              // output: 63.0
    o[2] = mul(m, transpose(m))[0][1];           // output: 32.0
    o[3] = mul(m[0], m[1]);                      // output: 32.0
    o[4] = mul(2, m)[1][0];                      // output: 8.0
    o[5] = mul((int2x3)m, int3(1, 10, 100)).x;   // output: 321.0
    o[6] = mul(float1x3(m[0]), float3x1(m[1]));  // output: 32.0
    o[7] = determinant((float2x2)m);             // output: -3.0
}
