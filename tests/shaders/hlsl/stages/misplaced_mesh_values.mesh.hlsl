// options: target=vulkan1.3
struct Vertex { uint layer : SV_RenderTargetArrayIndex; };  // error: system value 'SV_RenderTargetArrayIndex' must be in the mesh shader's 'primitives' output
struct Primitive { float4 position : SV_Position; };        // error: system value 'SV_Position' must be in the mesh shader's 'vertices' output
[numthreads(1, 1, 1)] [outputtopology("triangle")]
void main(out vertices Vertex v[3], out primitives Primitive p[1], out indices uint3 i[1]) {}
