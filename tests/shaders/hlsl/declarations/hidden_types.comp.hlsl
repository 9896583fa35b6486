// input: 4
// output: 4 9 3 6
RWStructuredBuffer<uint> results : register(u0);
struct Settings { int size; static const int kMost = 9; };
StructuredBuffer<Settings> Settings : register(t1);
int Pair(int x) { return x + 1; }
struct Pair { int a, b; };
namespace later { struct Defined; }
struct later::Defined { int six() { return 6; } };
[numthreads(1, 1, 1)] void main() {
    struct Settings copy = Settings[0];
    results[0] = copy.size;
    results[1] = Settings::kMost;
    struct Pair pair = {1, 2};
    results[2] = Pair(pair.b);
    struct ::later::Defined defined;
    results[3] = defined.six();
}
