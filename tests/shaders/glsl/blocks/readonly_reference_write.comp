#version 450
#extension GL_EXT_buffer_reference : require
layout(buffer_reference) readonly buffer Values { layout(offset = 0) uint written; uint unwritten; };
layout(buffer_reference) buffer Counter { uint count; };
layout(push_constant) uniform Roots { Values values; Counter counters[2]; };
void main() {
    values.written = values.unwritten;  // warning: writing through a 'readonly' buffer reference
    readonly Counter counter = counters[0];
    counter = counters[1];
    counter.count++;  // warning: writing through a 'readonly' buffer reference
}
// spirv: OpMemberDecorate %Values 1 NonWritable
// spirv-not: OpMemberDecorate %Values 0 NonWritable
// optimized: OpStore % % Aligned
