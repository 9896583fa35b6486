typedef float Floats[];
RWStructuredBuffer<Floats> rows;  // error: an array without a size
ByteAddressBuffer bytes;
[numthreads(1, 1, 1)] void main() { bytes.Load<Floats>(0); }  // error: an array without a size
