template <typename T> struct Base { int inherited; };
template <typename T> struct Derived : Base<T> {
    int get() { return inherited; }  // error: 'inherited' is a member of a dependent base
};
template <typename T> int readLater(T x) { return x + later; }  // error: 'later' is declared after the template
template <typename T> int callLater(T x) { return helper(x); }  // error: 'helper' is declared after the template
static const int later = 1;
int helper(int x) { return x; }

static Base<float> instance;
template <> struct Base<float> {};  // error: explicit specialization of 'Base<float>' after its instantiation
template <> struct Base<bool> {};
template <> struct Base<bool> {};   // error: redefinition of 'Base<bool>'
template <typename T> struct Undefined;
template <typename T> typename T::type needsType(T x);  // note: candidate template ignored: type 'int' cannot be used before '::'
struct Object { int method(); };

[numthreads(1, 1, 1)] void main() {
    Derived<int> derived;
    derived.get(), readLater(1), callLater(1);
    Base<int, int> tooMany;           // error: too many template arguments for 'Base': expected 1, got 2
    Base<> tooFew;                    // error: too few template arguments for 'Base': expected 1, got 0
    int i = Undefined<int>::value;    // error: incomplete type 'Undefined<int>' is used before '::value'
    needsType(i);                     // error: no matching function
    i = sizeof(Object::method());     // error: call to non-static method 'method' without an object
    _Static_assert(false, "two " "parts");  // error: static assertion failed: two parts
}
