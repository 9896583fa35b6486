// With the default register shifts, t0 and s0 are one binding, and so are t2 and b2.
Texture2D albedo : register(t0);
#ifdef FILTERS
SamplerState filtering : register(s0);
#endif
RWStructuredBuffer<float4> results : register(u1);
Texture2D unused : register(t2);
cbuffer Tint : register(b2) { float4 tint; };

[numthreads(1, 1, 1)]
void main() {
#ifdef FILTERS
    results[0] = tint * albedo.SampleLevel(filtering, 0.5, 0);
#else
    results[0] = tint * albedo[uint2(0, 0)];
#endif
}
