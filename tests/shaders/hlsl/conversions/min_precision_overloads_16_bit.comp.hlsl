// The minimum-precision types stay distinct from half and from each other when they have 16 bits.
// options: hlsl.native_16bit
#include "../put.hlsli"
int getTag(min10float x) { return 1; }
int getTag(min16float x) { return 2; }
int getTag(half x) { return 3; }
int getTag(float x) { return 4; }
int getTag(min12int x) { return 5; }
int getTag(min16int x) { return 6; }
int getTag(min16uint x) { return 7; }
int getTag(int x) { return 8; }
template <typename T> struct Tag { static const int value = 0; };
template <> struct Tag<min10float> { static const int value = 11; };
template <> struct Tag<min16float> { static const int value = 12; };
// input: 3
[numthreads(1, 1, 1)] void main() {
    min10float f10 = given[0];
    min16float f16 = given[0];
    half h = given[0];
    min12int i12 = given[0];
    min16int i16 = given[0];
    min16uint u16 = given[0];
    put(getTag(f10)), put(getTag(f16)), put(getTag(h));                        // output: 1 2 3
    put(getTag(i12)), put(getTag(i16)), put(getTag(u16));                      // output: 5 6 7
    put(getTag(f10 * f16)), put(getTag(f16 * h)), put(getTag(i12 + i16));      // output: 2 3 6
    put(getTag(abs(f10)));                                                     // output: 1
    put(Tag<min10float>::value), put(Tag<min16float>::value), put(Tag<half>::value);  // output: 11 12 0
    putFloat(max(f10, f16) * h + (min16float)0.5), put(i12 * i16 - u16);       // output: 9.5 6
}
