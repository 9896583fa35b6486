struct Vertex { float4 position : SV_Position; };
struct Factors { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; };
Factors factors(InputPatch<Vertex, 4> points) { return (Factors)1; }  // error: patch 'points' has type 'Vertex[4]', but the hull shader's has type 'Vertex[3]'
#define HULL [shader("hull")] [partitioning("integer")] [outputtopology("triangle_cw")] [outputcontrolpoints(3)]
HULL [domain("tri")] [patchconstantfunc("factors")] Vertex differs(InputPatch<Vertex, 3> points) { return points[0]; }
HULL [domain("tri")] Vertex lacks(InputPatch<Vertex, 3> points) { return points[0]; }  // error: needs the attribute 'patchconstantfunc'
HULL [domain("tri")] [patchconstantfunc("absent")] Vertex names() { return (Vertex)0; }  // error: patch-constant function 'absent' is not declared
[shader("domain")] [domain("sphere")] void round() {}          // error: attribute 'domain' does not support the value 'sphere'
[shader("kernel")] void unknown() {}                           // error: shader stage 'kernel' is not supported by Vulkan
[shader("compute")] [numthreads(0, 1, 1)] void empty() {}      // error: each dimension of 'numthreads' must be at least 1
[shader("geometry")] [maxvertexcount(1)] void single(triangle Vertex corner, inout PointStream<Vertex> stream) {}  // error: primitive parameter 'corner' must be an array of 3 vertices
[shader("pixel")] void wrong(Vertex nested, float3 depth : SV_IsFrontFace) {}  // error: system value 'SV_IsFrontFace' cannot have type 'float3'
[shader("vertex")] void indexed([[vk::index(1)]] float value : VALUE) {}  // error: attribute 'index' must be 0 or 1, and applies only to a pixel shader's output
#define MESH [shader("mesh")] [numthreads(1, 1, 1)] [outputtopology("triangle")]
MESH void bare() {}                                                             // error: needs 'out vertices' and 'out indices'
MESH void lines(out vertices Vertex v[3], out indices uint2 i[1]) {}            // error: index type 'uint2' does not match the output topology 'triangle'
MESH void twice(out vertices Vertex v[3], out indices uint3 i[1], out indices uint3 j[1]) {}  // error: mesh shader output 'j' duplicates an earlier parameter of the same kind
MESH void reals(out vertices Vertex v[3], out indices float3 i[1]) {}           // error: an array of uint, uint2 or uint3
