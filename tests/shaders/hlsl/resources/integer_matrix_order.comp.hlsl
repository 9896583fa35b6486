cbuffer Filter {
    int4x4 weights;  // error: a column-major 'int4x4' in a buffer is not supported
    row_major int4x4 rows;
    int1x4 single;
};
struct Masks { bool2x3 masks[2]; };
StructuredBuffer<Masks> structured;        // error: a column-major 'bool2x3'
ConstantBuffer<Masks> constant;            // error: a column-major 'bool2x3'
[[vk::push_constant]] Masks pushed;        // error: a column-major 'bool2x3'
RWStructuredBuffer<uint2x2> direct;        // error: a column-major 'uint2x2'
RWStructuredBuffer<row_major uint2x2> ordered;
static Masks notInBuffer;
[numthreads(1, 1, 1)] void main() {
    vk::RawBufferLoad<int2x2>(8);  // error: a column-major 'int2x2'
}
