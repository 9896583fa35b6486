#version 450
// Binding 1 is written through one block and read through another, which is not restrict.
layout(binding = 0) buffer Output { uint before, after; };
layout(binding = 1) buffer Writable { uint value; } writable;
layout(binding = 1) readonly buffer Readable { uint value; } readable;
void main() {
    before = readable.value;  // optimized: OpLoad
    writable.value = 9u;      // optimized: OpStore % %uint_9
    after = readable.value;   // optimized: OpLoad
}
