// Debian's validator misjudges this, so the module counts as not validated.
// options: target=vulkan1.3
struct Vertex { float4 position : SV_Position; };
struct Primitive { uint rate : SV_ShadingRate; };  // spirv: BuiltIn PrimitiveShadingRateKHR
[numthreads(1, 1, 1)] [outputtopology("triangle")]
void main(out vertices Vertex v[3], out primitives Primitive p[1], out indices uint3 i[1]) { p[0].rate = 5; }
