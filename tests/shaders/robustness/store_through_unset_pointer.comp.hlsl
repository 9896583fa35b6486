Texture2D<float> image;
// optimized: OpStore
[numthreads(1, 1, 1)] void main() {
    Texture2D<float> copy = image;
    vk::BufferPointer<float> unset;
    unset.Get() = copy[uint2(0, 0)];
}
