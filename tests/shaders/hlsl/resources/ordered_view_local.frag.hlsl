void main() {
    RasterizerOrderedBuffer<uint> counts = ResourceDescriptorHeap[0];
    counts[0] += 1;
}
// spirv: PixelInterlockOrderedEXT
// spirv: Coherent
// spirv: OpBeginInvocationInterlockEXT
