#version 460
// options: target=opengl
layout(binding = 0) uniform atomic_uint hits;
layout(location = 0) out uvec4 o;
void main() {
    o.x = atomicCounterIncrement(hits);       // spirv: OpAtomicIIncrement
    o.y = atomicCounterDecrement(hits);       // spirv: OpAtomicIDecrement
    // spirv: OpISub
    o.z = atomicCounterCompSwap(hits, 1, 2);  // spirv: OpAtomicCompareExchange %uint % % % % %uint_2 %uint_1
    memoryBarrierAtomicCounter();             // spirv: OpMemoryBarrier
    o.w = atomicCounter(hits);                // spirv: OpAtomicLoad
}
