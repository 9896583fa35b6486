#include "../put.hlsli"
// input: 3 4 5 6
struct Settings { int4 numbers; int last() { return numbers.w; } };
ConstantBuffer<Settings> settings : register(b2);
struct Reader { StructuredBuffer<int> source; int at(uint i) { return source.Load(i); } };
StructuredBuffer<int> pick(inout StructuredBuffer<int> buffer) { return buffer; }
int second(ConstantBuffer<Settings> copy) { return copy.numbers.y; }
[numthreads(1, 1, 1)] void main() {
    Reader reader = {pick(given)};
    uint count, stride;
    reader.source.GetDimensions(count, stride);
    put(reader.at(2)), put(stride);                // output: 5 4
    put(second(settings)), put(settings.last());   // output: 4 6
}
