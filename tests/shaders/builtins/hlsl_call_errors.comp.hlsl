Texture2D colors;
TextureCube sky;
RWTexture2D<uint2> pairs;
SamplerState plain;
SamplerComparisonState comparing;
[numthreads(1, 1, 1)]
void main() {
    double wide = 1;
    asuint(wide);                              // error: cannot reinterpret 'double'
    colors.SampleCmpLevelZero(plain, 0, 0);   // error: no matching function
    colors.GatherCmpBlue(comparing, 0, 0);    // error: has no equivalent in SPIR-V
    colors.SampleLevle(plain, 0, 0);          // error: did you mean 'SampleLevel'
    sky[uint3(0, 0, 0)];                       // error: type 'TextureCube<float4>' does not support this subscript
    InterlockedAdd(pairs[uint2(0, 0)].x, 1);   // error: requires an element type that is a 32-bit or 64-bit scalar, got 'uint2'
    AddUint64(uint3(1, 2, 3), 1);              // error: requires vectors of 2 or 4 components, got 3
}
