struct A { int x; };
struct B { int x; };
void takes(int, float) {}
void takes(float, int) {}
void main() {
    float3 tooFew = {1, 2};          // error: wrong number of values to initialize 'float3': expected 3, got 2
    float3 splat = float3(1);        // error: wrong number of components to construct 'float3': expected 3, got 1
    float4 wider = float2(1, 2);     // error: cannot convert 'float2' to 'float4'
    A a = (A)0;
    B b = a;                         // error: cannot convert 'A' to 'B'
    float3 cast = (float3)a;         // error: cannot convert 'A' to 'float3'
    A made = A(1, 2);                // error: has no constructor
    takes(1.0f, 1.0f);               // error: ambiguous
    int16_t narrow;                  // error: needs 16-bit types
    int suffixed = 1s;               // error: invalid suffix on an HLSL numeric literal
    vector<float, 5> five;           // error: from 1 to 4
    flaot misspelt;                  // error: did you mean 'float'
}
