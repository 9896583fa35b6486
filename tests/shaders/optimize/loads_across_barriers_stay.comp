#version 460
layout(binding = 0) buffer Output { int o[]; };
layout(binding = 1) buffer Input { int n[]; };
shared int cell;
layout(binding = 3) volatile buffer Ticks { int tick; };
void main() {
    cell = 5;
    barrier();
    int unused = tick;
    o[0] = cell;
}
// optimized: OpControlBarrier
// optimized: OpLoad %int
// optimized: OpLoad %int
