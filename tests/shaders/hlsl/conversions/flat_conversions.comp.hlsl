// Arrays, and structs without a name, convert if they flatten to the same scalar types.
#include "../put.hlsli"
struct Pair { int first; int2 rest; };
[numthreads(1, 1, 1)]
void main() {  // input: 6
    int3 vectors[2] = {1, 2, 3, 4, 5, given[0]};
    Pair pairs[2] = vectors;
    int scalars[6] = pairs;
    put(pairs[1].first);  // output: 4
    put(scalars[5]);      // output: 6
    struct { int x; } source = {given[0]};
    struct { int x; } target = source;
    put(target.x);        // output: 6
}
