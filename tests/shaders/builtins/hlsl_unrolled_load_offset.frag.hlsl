// An offset may be constant only after inlining and unrolling.
Texture2D<float4> colors;
float4 loadNeighbor(int2 offset) { return colors.Load(int3(1, 1, 0), offset); }
float4 main() : SV_Target {
    float4 sum = 0;
    [unroll] for (int x = 1; x <= 2; x++) sum += loadNeighbor(int2(x, 0));  // spirv: Lod|ConstOffset
    return sum;                                                             // spirv: Lod|ConstOffset
}
