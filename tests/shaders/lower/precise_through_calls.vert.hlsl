void scale(float a, float b, out float product) { product = a * b; }
float twice(float a) { return a + a; }
void main(float3 v : V, precise out float exact : EXACT, out float inexact : INEXACT) {
    float difference = v.x - v.z, scaled;
    scale(twice(difference), v.y, scaled);
    exact = scaled;
    inexact = v.x / v.y;
}
// optimized-ir: FSub % % precise
// optimized-ir: FAdd % % precise
// optimized-ir: FMul % % precise
// optimized-ir-not: FDiv % % precise
// spirv: NoContraction
