[[vk::image_format("rg16i")]] RWBuffer<int> pairs;
void count(RWBuffer<int> counts) { InterlockedAdd(counts[0], 1); }  // error: requires the image format r32i
void main() { count(pairs); }
