// options: target=vulkan1.0
[[vk::image_format("rg16i")]] RWBuffer<float2> real;  // error: image format 'rg16i' does not match the texel type of 'RWBuffer<float2>'
void main() {}
