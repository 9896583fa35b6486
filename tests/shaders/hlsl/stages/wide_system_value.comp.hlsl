#include "../put.hlsli"
// Of two attributes of one kind, the later one holds. Another entry point's unsupported attribute is no error.
[NodeLaunch("thread")] void node() {}
[numthreads(1, 1, 1)] [numthreads(2, 1, 1)] void main(uint4 id : SV_DispatchThreadID) {
    if (id.x == 1) put(id.x), put(id.w + 5);  // output: 1 5
}
