[[vk::image_format("rgba8")]] RWTexture2D<float4> narrow;
RWTexture2D<min16uint2> derived;
struct Holder { RWTexture2D<float4> image; };
void clear(Holder holder) { holder.image[uint2(0, 0)] = 0; }
[numthreads(1, 1, 1)] void main() {
    Holder holder;
    holder.image = narrow;
    clear(holder);
    derived[uint2(0, 0)] = 1;
}
// spirv: Rgba8
// spirv-not: Rgba32f
