// As under DXC, a user's overload is called only if no intrinsic accepts the arguments.
#include "../hlsl/put.hlsli"
struct Interval { int low, high; };
int abs(int x) { return 42; }
double sqrt(double x) { return 43; }
int abs(Interval x) { return 44; }
int rcp(float x, float y) { return 45; }
uint asuint(double x) { return 46; }
[numthreads(1, 1, 1)]
void main() {  // input: -9
    put(abs(-1));                   // output: 1
    put(abs(given[0]));             // output: 9
    put(sqrt(double(-given[0])));   // output: 3
    put(abs((Interval)0));          // output: 44
    put(rcp(1, 2));                 // output: 45
    put(asuint(1.0L));              // output: 46
}
