struct Input { float4 position : SV_Position; RWStructuredBuffer<uint> counts; };
struct Output { float4 position : SV_Position; };
[maxvertexcount(3)]
void main(triangle Input corners[3], inout TriangleStream<Output> stream) {  // error: entry point parameter 'corners' cannot contain both resources and stage inputs
    Output vertex;
    for (int i = 0; i < 3; ++i) vertex.position = corners[i].position;
}
