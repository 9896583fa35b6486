// spirv: OpMemberDecorate % 2 Offset 8
// spirv-not: Workgroup
RWStructuredBuffer<int> results;
cbuffer Settings {
    int first;
    groupshared int second;  // warning: 'groupshared' is ignored
    int third;
};
[numthreads(1, 1, 1)] void main() { results[0] = first + second + third; }
