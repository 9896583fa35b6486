struct Pair { float a, b; };
ConstantBuffer<float> notStruct;                    // error: element type 'float' of a ConstantBuffer or TextureBuffer must be a struct
StructuredBuffer<Texture2D> nested;                 // error: element type 'Texture2D<float4>' cannot contain a resource
RWTexture2D<Pair> structTexels;                     // error: texel type must be a scalar or a vector, not 'Pair'
[[vk::image_format("rgb7")]] RWBuffer<float> odd;   // error: unknown image format
[[vk::image_format("r32i")]] RWBuffer<float> real;  // error: image format 'r32i' does not match the texel type of 'RWBuffer<float>'
[[vk::binding(0)]] float loose;                     // error: 'loose' is a member of a uniform block, so it cannot have a binding
StructuredBuffer<float> readOnly;
ByteAddressBuffer bytes;
void main() {
    readOnly[0] = 1;              // error: it is read-only
    readOnly.IncrementCounter();  // error: has no method 'IncrementCounter'
    bytes.Store(0, 1);            // error: has no method 'Store'
}
