// options: debug=full
// input: 1
// output: 1 2 3 3 10 11 0 1 6 5 2 1 4 2 77
#include "../put.hlsli"
enum Colour { Red, Green };
enum Shape { Round, Square };
namespace flags {
enum class Access : uint { Read = 1, Write = Read << 1, Run = 4 };
int count(Access access) { return 77; }
}
int which(Colour) { return 1; }
int which(Shape) { return 2; }
int which(int) { return 3; }
template <typename T> struct Number { static const int value = 0; };
template <> struct Number<Colour> { static const int value = 10; };
template <> struct Number<Shape> { static const int value = 11; };
template <typename T> int numberOf(T) { return Number<T>::value; }
template <Shape S> int corners() { return S == Square ? 4 : 0; }
struct Packed { Colour colour : 2; Shape shape : 2; };
[numthreads(1, 1, 1)] void main() {
    enum Colour colour = (Colour)given[0];
    put(which(colour));
    put(which(Shape::Round));
    put(which(1));
    put(which(colour + 1));
    put(numberOf(Green));
    put(numberOf(Square));
    put(numberOf(given[0]));
    switch (colour) {
    case Red: put(0); break;
    case Green: put(1); break;
    }
    put((uint)flags::Access::Write | (uint)flags::Access::Run);
    Packed packed = {colour, Square};
    put((uint)packed);
    put(which(packed.shape));
    put(which(colour == Red ? Red : Green));
    put(corners<Square>());
    put(-colour + 3);
    put(count(flags::Access::Run));
}
