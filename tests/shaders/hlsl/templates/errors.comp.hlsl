template <typename T> int member(T value) { return value.missing; }  // error: has no member 'missing'
template <int N> struct Sized {};
template <typename T> T same(T a, T b) { return a; }
template <> struct Unknown<int> {};  // error: which is not a struct template
[numthreads(1, 1, 1)] void main() {
    member(1.0f);    // note: in the instantiation of 'member<float>'
    Sized<float> a;  // error: parameter 'N' of 'Sized' must be a value, not a type
    same(1.0f, 1u);  // error: no matching function
}
