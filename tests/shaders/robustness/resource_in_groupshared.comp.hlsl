struct Source { StructuredBuffer<int> values; int count; };
groupshared Source source;  // error: groupshared variable 'source' cannot contain a resource
groupshared vk::BufferPointer<int> address;
[numthreads(1, 1, 1)]
void main() {}
