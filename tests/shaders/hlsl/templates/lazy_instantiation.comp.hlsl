// Structs, member structs and default arguments are instantiated only when they are needed.
#include "../put.hlsli"
template <typename T> struct Box { T value; };
struct Node {
    int id;
    Box<Node> wrap() {
        Box<Node> box = {id + 1};
        return box;
    }
    int unwrap(Box<Node> box) { return box.value.id; }
};

template <typename T> struct Invalid { typename T::missing member; };
typedef Invalid<int> NeverInstantiated;
int neverCalled(Invalid<float> parameter);

template <typename T> struct Tag { static const int value = 1; };
typedef Tag<bool> NamedBeforeItsSpecialization;
template <> struct Tag<bool> { static const int value = 2; };
template <> struct Tag<Tag<int> > { static const int value = 3; };

template <typename T, typename U = T> struct Forward;
typedef Forward<int> NamedBeforeItsDefinition;
template <typename A, typename B> struct Forward { static const int value = sizeof(A) + sizeof(B); };

template <typename T> struct Outer {
    struct Unused { typename T::missing member; };
    struct Inner { T value; int twice(); };
    int scale(int factor = T::missing) { return 2 * factor; }
};
template <typename T> int Outer<T>::Inner::twice() { return 2 * value; }

Node makeNode() { Node node = {7}; return node; }
template <typename T> int getId(T source = makeNode());
template <typename U> int getId(U source) { return source.id; }
struct Other { int id; int padding; };

template <typename T> T addOne(T operand) {
    struct Adder {
        int add(int left) { int sum = left + 1; return sum; }
    };
    Adder adder;
    return adder.add(operand);
}

[numthreads(1, 1, 1)] void main() {
    Node node = {4};
    put(node.unwrap(node.wrap()));                                                         // output: 5
    put(Tag<NeverInstantiated>::value), put(NamedBeforeItsSpecialization::value);          // output: 1 2
    put(Tag<Tag<int> >::value), put(NamedBeforeItsDefinition::value);                      // output: 3 8
    Outer<int> outer;
    Outer<int>::Inner inner = {3};
    put(outer.scale(5)), put(inner.twice());                                               // output: 10 6
    Other other = {9, 0};
    put(getId<Node>()), put(getId(other)), put(addOne(1));                                 // output: 7 9 2
}
