#pragma pack_matrix(sideways)  // warning: ignoring '#pragma pack_matrix'
struct Counter {
    int count;
    int next() { return ++count; }
    static int peek() { return count; }  // error: non-static member 'count' without an object
};
struct Derived : float {};               // error: base type 'float' is not a user-defined struct
int Counter::missing = 1;                // error: out-of-line definition of 'missing' does not match any static member
static int variable;
static_assert(variable == 0, "");        // error: the condition of a static assertion is not a constant expression
[[vk::constant_id(0)]] const int chosen = variable;  // error: specialization constant 'chosen' needs a constant initializer
[[vk::push_constant]] static int bound;    // error: attribute 'push_constant' does not apply to a static or groupshared variable
groupshared int seeded = 1;              // warning: initializer of groupshared variable 'seeded' is ignored
void unsized(int values[]) {}            // error: array parameter 'values' must have a size
auto deduced() { }                       // error: 'auto' is not allowed as the return type of 'deduced'
struct Vague { auto member; };           // error: 'auto' is not allowed for field 'member'
typedef auto Whatever;                   // error: 'auto' is not allowed in typedef 'Whatever'
static vk::BufferPointer<string> text;   // error: pointee type 'string' cannot be stored in a buffer
namespace one { int tie(int x) { return 1; } }
namespace two { int tie(int x) { return 2; } using one::tie; }
namespace all { using namespace one; using namespace two; }
static int tied = all::tie(variable);    // error: ambiguous
struct Lender { int next(); };
namespace borrowed { using Lender::next; }
int borrowed::next() { return 0; }       // error: 'next' does not match any declaration
static vector<Counter, 2> pair;          // error: the element type of 'vector' must be a scalar, not 'Counter'
void patch(InputPatch<Counter, 99> points) {}  // error: 'InputPatch' must have from 1 to 32 control points, not 99
[numthreads(1, 1, 1)] void main() {
    Counter counter;
    Counter::next();         // error: non-static method 'next' without an object
    counter(1);              // error: 'Counter' has no operator()
    int size = sizeof(Texture2D);  // error: 'sizeof' to resource type
    auto unknown;            // error: 'auto' variable 'unknown' needs an initializer
    groupshared int local;   // error: local variable 'local' cannot be groupshared
    [[vk::ext_decorate(0)]] return;         // error: applies only to variables, fields
    vk::ext_execution_mode();               // error: too few arguments for 'vk::ext_execution_mode': expected an execution mode and its operands
    vk::ext_execution_mode_id(38, variable);  // error: must be a constant or a specialization constant
}
