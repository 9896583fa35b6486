RWStructuredBuffer<int> o : register(u0);
StructuredBuffer<int> n : register(t1);
struct Ends {
    StructuredBuffer<int> from;
    RWStructuredBuffer<int> to;
    int count;
    void copyOne() { to[count] = 2 * from[count]; ++count; }
};
static Ends ends;
[numthreads(1, 1, 1)] void main() {  // input: 3 4 5
    ends.from = n;
    ends.to = o;
    ends.count = 0;
    while (ends.count < n[0]) ends.copyOne();  // output: 6 8 10
}
