// options: hlsl.layout=scalar
struct S {
    float a;
    [[vk::offset(8)]] float3 b;  // spirv: 1 Offset 8
};
ConstantBuffer<S> c;
float3 main() : SV_Target { return c.b; }
