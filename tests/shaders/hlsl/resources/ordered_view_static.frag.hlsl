RasterizerOrderedBuffer<uint> bound;
static RasterizerOrderedBuffer<uint> counts = bound;
void main() {
    counts[0] += 1;
}
// spirv: PixelInterlockOrderedEXT
// spirv: Coherent
// spirv: OpBeginInvocationInterlockEXT
