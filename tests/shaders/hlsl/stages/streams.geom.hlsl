struct Vertex { float4 position : SV_Position; };
struct Record { float value : VALUE; };
void emit(inout PointStream<Record> stream, Record record) { stream.Append(record); }
[maxvertexcount(2)] [instance(2)]
void main(line Vertex ends[2], inout PointStream<Vertex> drawn, inout PointStream<Record> recorded) {
    drawn.Append(ends[1]);
    drawn.RestartStrip();
    emit(recorded, (Record)1);
}
// spirv: Invocations 2
// spirv: OpDecorate %out_value Stream 1
// spirv: OpEmitStreamVertex
