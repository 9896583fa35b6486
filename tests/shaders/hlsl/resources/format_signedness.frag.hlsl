// options: target=vulkan1.0
[[vk::image_format("r32ui")]] RWBuffer<int> counts;
int main() : SV_Target { return counts[0]; }  // error: but the texel type is
