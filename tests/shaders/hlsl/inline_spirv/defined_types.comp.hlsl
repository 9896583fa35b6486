// output: 5
RWStructuredBuffer<uint> results : register(u0);
[[vk::ext_type_def(0, /* OpTypeInt */ 21)]] void defineInt([[vk::ext_literal]] int bits, [[vk::ext_literal]] int isSigned);
[[vk::ext_type_def(1, /* OpTypeVector */ 23)]]
void defineVector([[vk::ext_reference]] uint component, [[vk::ext_literal]] int count);
[numthreads(1, 1, 1)] void main() {
    defineInt(32, 0);
    vk::ext_type<0> two = 2;
    defineVector(two, 2);
    vk::ext_type<1> pair = uint2(two, 3);
    results[0] = pair.x + pair.y;
}
