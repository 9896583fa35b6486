[shader("pixel")] float4 first([[vk::location(0)]] float4 tint : TINT) : SV_Target { return tint; }
[shader("pixel")] float4 second([[vk::location(0)]] float4 a : A,
                                [[vk::location(0)]] float4 b : B) : SV_Target {  // error: shares location 0
    return a + b;
}
