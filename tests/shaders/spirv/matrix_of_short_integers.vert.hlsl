// options: hlsl.native_16bit
// optimized: OpCapability Int16
void main(inout int16_t2x4 cells : CELLS) {}
