RWStructuredBuffer<int> results : register(u0);

namespace shapes {
struct Base {
    typedef float Square;
    static const int kSides = 3;
    int Base;
};
struct Corner { int x; };
}

// The injected class name is inherited, and hides a base's member of the same name.
struct Square : shapes::Base, shapes::Corner {
    static const int kSides = 4;
    int sides() { return Square::Square::kSides; }
    int corner() { Corner c = {5}; return c.x + Base; }

    // These are distinct overloads, although `this` is a parameter of the same type.
    static int count(Square other) { return 6; }
    int count() { return 7; }
};

[numthreads(1, 1, 1)] void main() {
    Square square = (Square)10;
    results[0] = square.sides();         // output: 4
    results[1] = square.corner();        // output: 15
    results[2] = Square::count(square);  // output: 6
    results[3] = square.count();         // output: 7
}
