[earlydepthstencil]
void main(uint2 cell : CELL, bool front : SV_IsFrontFace, inout uint coverage : SV_Coverage,
          out float4 second : SV_Target2, out float depth : SV_DepthLessEqual) {
    second = float4(cell, front, 0);
    depth = 0;
    coverage &= 1;
}
// spirv: EarlyFragmentTests
// spirv: DepthLess
// spirv: OpDecorate %in_cell Flat
// spirv: OpDecorate %out_second Location 2
