// float and float1 are distinct types, also as texels.
#include "../put.hlsli"
Texture2D<float> scalarTexture : register(t5);
Texture2D<float1> vectorTexture : register(t6);
template <int N> struct Tag { int words[N]; };
Tag<1> getTag(Texture2D<float> source);
Tag<2> getTag(Texture2D<float1> source);
template <typename T> Tag<3> deduceTag(Texture2D<vector<T, 1> > source);
[numthreads(1, 1, 1)] void main() {
    _Static_assert(sizeof(getTag(scalarTexture)) == 4 && sizeof(getTag(vectorTexture)) == 8, "");
    _Static_assert(sizeof(deduceTag(vectorTexture)) == 12, "");
    putFloat(vectorTexture[uint2(0, 0)].x);  // spirv: OpImageFetch
}
