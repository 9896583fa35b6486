struct Vertex { float4 position : SV_Position; };
[maxvertexcount(3)]
void main(triangle float2 clip[3][] : SV_ClipDistance,  // error: only the first dimension of array 'clip' may be unsized
          inout LineStream<Vertex> lines) {}
