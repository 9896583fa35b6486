// A cast that changes no bits leaves a swizzle beneath the next swizzle or index.
RWStructuredBuffer<float> results : register(u0);
StructuredBuffer<float4> inputs : register(t1);

[numthreads(1, 1, 1)]
void main() {
    float4 v = inputs[0];                         // input: 1.0 2.0 3.0 2.0
    float2 pair = ((half3)v.zyx).xz;
    results[0] = pair.x;
    results[1] = pair.y;
    results[2] = ((half3)v.zyx)[1];
    results[3] = ((half3)v.zyx)[(uint)v.w];       // output: 3.0 1.0 2.0 1.0
}
