[[vk::constant_id(1)]] [[vk::ext_decorate(/* RelaxedPrecision */ 0)]] const int count = 3;
int main() : SV_Target { return count; }
// spirv: OpDecorate %count RelaxedPrecision
