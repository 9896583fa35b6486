#version 460
layout(binding = 0) buffer Output { int o[]; };
layout(binding = 1) buffer Input { int n[]; };
layout(constant_id = 0) const int ROWS = 3;
layout(constant_id = 1) const bool WIDE = true;
layout(local_size_x_id = 2) in;
const uint CELLS = uint(ROWS * 2 + 1);
const ivec3 SHAPE = ivec3(ivec2(ROWS, 5), WIDE ? 8 : 9);
void main() {
    int cells[CELLS];
    o[0] = cells.length();  // output: 7
    o[1] = SHAPE.z;         // output: 8
    o[2] = SHAPE.yx.y;      // output: 3
}
// optimized: BuiltIn WorkgroupSize
// optimized: OpSpecConstantOp % IMul
