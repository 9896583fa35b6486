#include "../put.hlsli"
static const int value = 1;
namespace outer {
static const int value = 2;
namespace inner {
int get() { return value * 10 + ::value; }
struct Tag { int x; };
int beside(Tag tag) { return tag.x; }
int declaredOnly();
}  // namespace inner
}  // namespace outer
int outer::inner::declaredOnly() { return value; }
namespace brief = outer::inner;
enum Color { Red, Green = 5, Blue };
enum class Size : uint { Small = Blue, Large };
typedef int2 Pairs[2];
using Alias = brief::Tag;
static_assert(sizeof(Pairs) == 16, "two pairs");
[numthreads(1, 1, 1)] void main() {
    put(brief::get()), put(brief::declaredOnly());  // output: 21 2
    Alias tag = {7};
    put(beside(tag));                               // output: 7
    put(Blue), put(Color::Green), put((int)Size::Large);  // output: 6 5 7
    using namespace outer::inner;
    put(get());                                     // output: 21
}
