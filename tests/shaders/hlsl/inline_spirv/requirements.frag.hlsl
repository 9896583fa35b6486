using Unused [[vk::ext_capability(/* Int8 */ 39)]] = int;
[[vk::ext_decorate(/* Restrict */ 19)]] RWByteAddressBuffer bytes;
[[vk::ext_capability(/* DenormFlushToZero */ 4465), vk::ext_extension("SPV_KHR_float_controls")]]
void main() {
    vk::ext_execution_mode(/* DenormFlushToZero */ 4460, 32);
    bytes.Store(0, 1);
}
// spirv: OpCapability DenormFlushToZero
// spirv: DenormFlushToZero 32
// spirv: OpDecorate %bytes Restrict
// spirv-not: Int8
