// A shader may declare the names that Barrier() predefines.
static const uint GROUP_SYNC = 7;
RWStructuredBuffer<uint4> results;
[numthreads(GROUP_SYNC, 1, 1)]
void main(uint index : SV_GroupIndex) {
    // optimized: OpExtInstImport "NonSemantic.DebugBreak"
    // optimized: LocalSize 7 1 1
    DebugBreak();                                   // optimized: OpExtInst %void % 1
    results[index] = WaveMatch((float2x3)index);    // optimized: OpBitwiseAnd %v4uint
}
