// Each route has a texel type of its own, and so a heap array of its own.
static globallycoherent RWTexture2D<float> fromStatic = ResourceDescriptorHeap[0];
globallycoherent RWTexture2D<int> getImage() { return ResourceDescriptorHeap[1]; }
void storeTexel(reordercoherent RWTexture2D<uint> image) { image[uint2(0, 0)] = 1; }
struct Holder { globallycoherent RWTexture2D<float2> image; };

[numthreads(1, 1, 1)] void main() {
    fromStatic[uint2(0, 0)] = 1;
    getImage()[uint2(0, 0)] = 1;
    storeTexel(ResourceDescriptorHeap[2]);
    Holder holder;
    holder.image = ResourceDescriptorHeap[3];
    holder.image[uint2(0, 0)] = 1;
    globallycoherent RWTexture2D<int2> local = ResourceDescriptorHeap[4];
    local[uint2(0, 0)] = 1;
    ((globallycoherent RWTexture2D<uint2>)ResourceDescriptorHeap[5])[uint2(0, 0)] = 1;
}
// optimized: Coherent
// optimized: Coherent
// optimized: Coherent
// optimized: Coherent
// optimized: Coherent
// optimized: Coherent
