// options: hlsl.glslang
RWTexture2D<half> first : register(u0);
RWTexture2D<min16uint2> second : register(u1);
[numthreads(1, 1, 1)] void main() {
    first[uint2(0, 0)] = 1;
    second[uint2(0, 0)] = 1;
}
// spirv: R32f
// spirv: Rg32ui
