RWStructuredBuffer<int> results : register(u0);

struct Outer {
    int first;
    struct Inner {
        int scale;
        int weigh(Outer outer) { return scale * (outer.first + outer.last); }
    };
    int last;
};

[numthreads(1, 1, 1)]
void main() {
    Outer outer = {2, 5};
    Outer::Inner inner = {3};
    results[0] = inner.weigh(outer);  // output: 21
}
