struct Base {
    int b;
    int get() { return b; }
};
int take(Base base) { return base.b; }

struct Derived : Base {
    static Derived make();
    static const int field = make().b;       // error: incomplete type 'Derived'
    static const int method = make().get();  // error: incomplete type 'Derived'
    static const Base cast = (Base)make();   // error: incomplete type 'Derived'
    static const int passed = take(make());  // error: incomplete type 'Derived'
};

struct Later;
void fill(out Later later) { later = (Later)1; }  // error: incomplete type 'Later'

struct Later {
    int a;
    struct ::Later { int b; };  // error: redefinition of 'Later'
    int get() { return a; }
};
struct ::Later { int c; };  // error: redefinition of 'Later'

template <class T> struct Twice {
    int a;
    struct Twice { int b; };  // error: already declared
};
static Twice<int> twice;

[numthreads(1, 1, 1)] void main() {}
