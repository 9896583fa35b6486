// options: link=linked.unit
struct Span { int first, last; };
RWStructuredBuffer<int> results : register(u0);
int width(Span span);
[numthreads(1, 1, 1)] void main() {
    Span span = {2, 9};
    results[0] = width(span);  // output: 7 2
}
