#include "../put.hlsli"
struct Base {
    int a;
    int twice() { return 2 * a + later; }
    void add(int amount) { this.a += amount; }
    static int fixed() { return kFixed; }
    static const int kFixed = 9;
    static int shared_;
    int later;
};
int Base::shared_ = 3;
struct Derived : Base {
    int b;
    int twice() { return Base::twice() + b; }
    int outside();
};
int Derived::outside() { return a + b; }
void bump(inout Base base) { ++base.a; }
groupshared Derived inGroup;
[numthreads(1, 1, 1)] void main() {
    Derived d = {1, 0, 100};
    d.add(2);
    bump(d);
    put(d.twice()), put(d.Base::twice()), put(d.outside());  // output: 108 8 104
    put(Base::fixed() + d.kFixed + Base::shared_);           // output: 21
    const Base frozen = d;
    put(frozen.twice());                                     // output: 8
    inGroup = d;
    inGroup.add(1);
    put(inGroup.a);                                          // output: 5
}
