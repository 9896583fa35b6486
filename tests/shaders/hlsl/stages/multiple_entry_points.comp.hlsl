float4 pixel(float4 color : COLOR) : SV_Target {
    if (color.a == 0) discard;
    return color;
}
RWBuffer<float> slopes;
[[vk::constant_id(3)]] const uint kHeight = 2;
[numthreads(2, kHeight, 1)] void main(uint2 id : SV_DispatchThreadID) { slopes[id.x] = id.y; }
// spirv: SpecId 3
// spirv-not: OpKill
