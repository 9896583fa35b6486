struct Pair { globallycoherent RWByteAddressBuffer visible; RWByteAddressBuffer plain; };
Pair pair;
globallycoherent RWStructuredBuffer<uint> queue;
volatile RWByteAddressBuffer polled;

[numthreads(1, 1, 1)] void main() {
    pair.visible.Store(0, 1);
    pair.plain.Store(0, 1);
    queue[queue.IncrementCounter()] = 1;
    polled.Store(0, 1);
}
// spirv: OpDecorate %pair_visible Coherent
// spirv: OpDecorate %queue_counter Coherent
// spirv: OpDecorate %polled Volatile
// spirv-not: OpDecorate %pair_plain Coherent
