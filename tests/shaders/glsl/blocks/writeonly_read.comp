#version 450
layout(binding = 0) writeonly buffer Output { layout(offset = 0) uint first; uint sums[]; };
void main() {
    first = 7u;
    sums[0] = 2u;
    sums[0] += 3u;  // warning: reading from a 'writeonly' buffer
}
// spirv: OpMemberDecorate %Output 0 NonReadable
// spirv-not: OpMemberDecorate %Output 1 NonReadable
// spirv-not: OpDecorate % NonReadable
// output: 7 5
