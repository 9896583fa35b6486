// options: stage=frag
struct Light {
    float3 direction;
    bool on;
    row_major float2x3 basis;
    float facing(float3 normal) { return on ? saturate(dot(direction, normal)) : 0; }
};
struct Material { Texture2D<float4> map; SamplerState filter; };
struct Input {
    float4 position : SV_Position;
    float2 uv : TEXCOORD0;
    nointerpolation uint index : INDEX;
};
cbuffer Scene : register(b0) { Light lights[2]; float4x4 view; };
Texture2D<float4> albedo : register(t1);
SamplerState linearFilter : register(s2);
RWStructuredBuffer<uint> counts : register(u3);
ByteAddressBuffer raw : register(t4);
static const int kSteps = 2;

template <typename T> T twice(T value, out T old) { old = value; return value + value; }

float4 main(Input input, out float depth : SV_Depth) : SV_Target {
    Material material = { albedo, linearFilter };
    float4 colour = material.map.Sample(material.filter, input.uv);
    [unroll] for (int i = 0; i < kSteps; ++i) {
        Light light = lights[i];
        colour.xy += mul(light.basis, colour.rgb) * light.facing(input.position.xyz);
        if (raw.Load(4 * input.index) == 0) break;
    }
    InterlockedAdd(counts[input.index], 1);
    clip(twice(colour.a, depth));
    return mul(view, colour) + view._m01_m10.xyxy;
}
