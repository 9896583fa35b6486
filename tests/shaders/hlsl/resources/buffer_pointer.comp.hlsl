struct Node;
typedef vk::BufferPointer<Node, 16> Link;
struct Node { float value; Link next; };
struct Roots { Link head; uint64_t address; };
[[vk::push_constant]] Roots roots;
[numthreads(1, 1, 1)] void main() {
    for (Link node = roots.head; (uint64_t)node != 0; node = node.Get().next) node.Get().value += 1;
    vk::RawBufferStore(roots.address, vk::RawBufferLoad<float>(roots.address + 8, 8));
    vk::reinterpret_pointer_cast<uint>(Link(roots.address)).Get() = 0;
}
// spirv: OpMemoryModel PhysicalStorageBuffer64
// spirv: Aligned 16
// spirv: Aligned 8
