RWStructuredBuffer<uint> o : register(u0);
StructuredBuffer<uint> i : register(t1);  // input: 0x80ff0102 0x04030201
[numthreads(1, 1, 1)]
void main() {
    uint a = i[0], b = i[1];
    o[0] = firstbithigh(asint(a));                      // output: 30
    o[1] = countbits(uint64_t(a) << 20);                // output: 11
    o[2] = reversebits(uint64_t(b)) >> 32;              // output: 0x8040c020
    o[3] = unpack_s8s32(a).w;                           // output: -128
    o[4] = pack_clamp_u8(unpack_s8s32(a) * 200);        // output: 0xc8ff
    o[5] = dot4add_i8packed(a, b, 1);                   // output: -510
    o[6] = dot4add_u8packed(a, b, 1);                   // output: 1282
    o[7] = msad4(0x0501, uint2(b, 0), 100).y;           // output: 103
    o[8] = AddUint64(uint2(a, 1), uint2(a, 1)).y;       // output: 3
    uint low, high;
    asuint(asdouble(a, b), low, high);
    o[9] = high;                                        // output: 0x04030201
    o[10] = D3DCOLORtoUBYTE4(float4(0, 0, b != 0, 0)).x;  // output: 255
    o[11] = select(b != 0, 3000000000, 1) / 1000;       // output: 3000000
    o[12] = asfloat(0xbf800000) < 0;                    // output: 1
}
