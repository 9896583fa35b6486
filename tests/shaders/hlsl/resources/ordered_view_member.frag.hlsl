struct Views { RasterizerOrderedBuffer<uint> counts; };
Views views;
void main() {
    views.counts[0] += 1;
}
// spirv: PixelInterlockOrderedEXT
// spirv: Coherent
// spirv: OpBeginInvocationInterlockEXT
