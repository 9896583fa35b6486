#version 460
// options: target=vulkan1.0
struct Item { bvec2 flags; int values[2]; };
layout(binding = 0, std430) buffer Output { Item copy; int flag; };
layout(binding = 2, std140) uniform Input { Item item; };  // input: 0 5 0 0  11 0 0 0  12 0 0 0
void main() {
    Item local = item;
    local.values[1] += 1;
    copy = local;                   // output: 0 1 11 13
    flag = item.flags.y ? 3 : 4;    // output: 3
}
// spirv-not: OpCopyLogical
