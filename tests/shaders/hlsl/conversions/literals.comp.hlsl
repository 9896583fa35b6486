#include "../put.hlsli"
// input: 1
[numthreads(1, 1, 1)] void main() {
    put(0b101 + 010 + 0x10 + 'A');                           // output: 94
    put(7 / 2 * 2.0);                                        // output: 6
    put((given[0] ? 4294967296 : 0) / uint64_t(65536));      // output: 65536
    put(-1 < 1u);                                            // output: 0
    put(sizeof(1.0L) + sizeof(1ull) + sizeof(1.0h));         // output: 20
    putFloat(given[0] / 4.0);                                // output: 0.25
}
