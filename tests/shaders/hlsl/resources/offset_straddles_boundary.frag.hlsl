struct S {
    float a;
    [[vk::offset(8)]] float3 b;  // error: vector member 'b' of 12 bytes at offset 8 straddles a 16-byte boundary
};
ConstantBuffer<S> c;
float3 main() : SV_Target { return c.b; }
