[[vk::constant_id(0)]] const float kWidth = 2;
[numthreads(kWidth, 1, 1)]  // error: must be an integer
void main() {}
