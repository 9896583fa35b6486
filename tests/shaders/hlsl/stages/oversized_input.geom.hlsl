struct Vertex { float4 position : SV_Position; };
[maxvertexcount(1)]
void main(line Vertex ends[3], inout PointStream<Vertex> stream) {  // warning: the primitive of 'ends' has 2 vertices, so the other elements are zero
    stream.Append(ends[1]);                                         // spirv: OpEmitVertex
}
