// options: hlsl.version=2029
// With scalar operands, the first component of a vector condition selects.
#include "../put.hlsli"
int choose(bool2 condition) { return condition ? 1 : 2; }  // warning: truncat
[numthreads(1, 1, 1)] void main() {
    put(choose(bool2(true, false))), put(choose(bool2(false, true)));  // output: 1 2
}
