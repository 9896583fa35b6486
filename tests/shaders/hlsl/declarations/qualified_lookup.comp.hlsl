// Lookup of a name before '::' ignores variables, fields and functions.
#include "../put.hlsli"
namespace light { static const int count = 3; typedef int Index; }
struct Scene {
    int light;
    int getCount() { return light + light::count; }
};
[numthreads(1, 1, 1)] void main() {
    int light = 1;
    light::Index index = light::count;
    Scene scene = {10};
    put(light + index), put(scene.getCount());  // output: 4 13
}
