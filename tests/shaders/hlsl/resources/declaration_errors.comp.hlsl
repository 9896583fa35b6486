// options: hlsl.native_16bit
struct Plain { float value; };
struct Other { int number; };
struct Material { Texture2D image; };
Texture2D odd : register(tx);                          // error: expected a register such as 't0'
cbuffer Packed { float first : packoffset(d1); };      // error: packoffset takes a register
[[vk::push_constant, vk::binding(1)]] Plain pushed;    // error: push constants and shader records cannot have the attribute 'binding'
[[vk::shader_record_ext]] ConstantBuffer<Plain> records[2];  // error: push constants and shader records must be a struct without resources, not 'Plain[2]'
RayQuery<0> query;                                     // error: global RayQuery 'query' must be static
Buffer<half4> halves;                                  // error: no typed buffers of 16-bit elements
Material materials[];                                  // error: array 'materials' of structs that contain resources needs a size
StructuredBuffer<Material> nested;                     // error: element type 'Material' cannot contain a resource
typedef vk::BufferPointer<Material> Astray;            // error: pointee type 'Material' cannot be stored in a buffer
[[vk::image_format("r32f")]] SamplerState filtering;   // error: attribute 'image_format' applies only to textures and typed buffers, not to 'SamplerState'
[[vk::binding(-1)]] Texture2D negative;                // error: is out of range
typedef vk::BufferPointer<Plain, 3> Crooked;           // error: pointer alignment must be a power of two, not 3
RWByteAddressBuffer words;
StructuredBuffer<float> all[];
[numthreads(1, 1, 1)] void main() {
    words.Load2<float>(0);               // error: only 'Load' and 'Store' accept a template argument, which must be one type without resources
    words.InterlockedAdd64(0, 1);        // error: is not supported: a byte-address buffer has only 32-bit atomic operations
    all;                                 // error: can only be subscripted
    vk::BufferPointer<Plain, 4> pointer = vk::BufferPointer<Plain, 4>(0);
    vk::RawBufferLoad<float>();                            // error: and an optional alignment
    vk::reinterpret_pointer_cast<Other>(1);                // error: expects a pointee type and an optional alignment as template arguments, and one 'vk::BufferPointer' argument
    vk::reinterpret_pointer_cast<Other, 16>(pointer);      // error: a pointer cast cannot increase the alignment from 4 to 16
    vk::static_pointer_cast<Other, 4>(pointer);            // error: is not a base class of 'Plain'
}
