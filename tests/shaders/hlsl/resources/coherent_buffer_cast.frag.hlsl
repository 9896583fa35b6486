void main() { ((globallycoherent RWByteAddressBuffer)ResourceDescriptorHeap[0]).Store(0, 1); }
// spirv: OpDecorate %ResourceDescriptorHeap Coherent
