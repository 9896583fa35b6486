struct Tag {};
RWStructuredBuffer<uint> results : register(u0);
uint increment(Tag tag, uint value) { return value + 1; }
[numthreads(1, 1, 1)] void main() {
    Tag tag;
    results[0] = increment(tag, 4) + increment((Tag)0, 1);  // output: 7
}
