RWTexture2D<min16int> counts;
[numthreads(1, 1, 1)]
void main() {
    InterlockedAdd(counts[uint2(0, 0)], 1);  // error: requires the image format r32i
}
