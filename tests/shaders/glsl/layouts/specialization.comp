#version 450
layout(local_size_x_id = 3, local_size_y = 1) in;
layout(local_size_x = 1) in;
layout(constant_id = 0) const int kCount = 4;
layout(constant_id = 1) const bool kDoubles = true;
const int kTotal = kDoubles ? kCount * 2 : kCount;
layout(binding = 0) buffer Output { int total, length_; uint width; };
shared int tile[kTotal + gl_WorkGroupSize.x];
void main() {
    const int local = kTotal + 1;
    total = local;                 // output: 9
    length_ = tile.length();       // output: 9
    width = gl_WorkGroupSize.x;    // output: 1u
}
// spirv: OpSpecConstantOp
