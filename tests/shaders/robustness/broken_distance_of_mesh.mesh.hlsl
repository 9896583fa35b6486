// options: target=vulkan1.3
struct Vertex { Missing clip : SV_ClipDistance; };  // error: Missing
[numthreads(1, 1, 1)] [outputtopology("point")]
void main(uint i : SV_GroupIndex, out vertices Vertex v[1], out indices uint points[1]) { v[0] = (Vertex)i; }
