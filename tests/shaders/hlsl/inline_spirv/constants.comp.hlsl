#include "../put.hlsli"
[[vk::ext_instruction(/* OpConstantTrue */ 41)]] bool getTrue();
[[vk::ext_instruction(/* OpConstant */ 43)]] int getInteger([[vk::ext_literal]] int value);
[[vk::ext_instruction(/* OpConstantComposite */ 44)]] int2 getPair(int first, int second);
[[vk::ext_instruction(/* OpConstantNull */ 46)]] int3 getNull();
[numthreads(1, 1, 1)] void main() {
    put(getTrue()), put(getInteger(-7)), put(getPair(2, 3).y), put(getNull().z);  // output: 1 -7 3 0
}
