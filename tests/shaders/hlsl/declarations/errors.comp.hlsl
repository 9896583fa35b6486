struct Later;
Later early;                               // error: incomplete type 'Later'
string unset;                              // error: needs an initializer
static_assert(1 > 2, "order");             // error: static assertion failed
namespace space { int twice; int twice; }  // error: already declared
int space::missing() { return 0; }         // error: does not match any declaration
[[vk::constant_id(0)]] const float2 pair = 1;  // error: must be a global scalar
struct Broken {
    float bits : 3;                        // error: a bit field needs an integer type
    int open[];                            // error: needs a size
    int = 4;                               // error: expected
    int fine;
};
[unheardOf] void attributed() {}           // warning: unknown attribute
[numthreads(1, 1, 1)] void main() {
    Broken broken;
    broken.fien = 1;                       // error: did you mean 'fine'
    int x = nowhere::x;                    // error: is not a namespace, struct or enum
    int y = space::nothing;                // error: undeclared name 'nothing'
}
