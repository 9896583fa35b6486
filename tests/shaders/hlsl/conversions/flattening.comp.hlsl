#include "../put.hlsli"
// input: 5
struct Empty {};
struct Pair { int2 a; Empty nothing; float b; };
struct Row { float values[3]; };
[numthreads(1, 1, 1)] void main() {
    Pair pair = {given[0], float2(6.5, 7.5)};
    put(pair.a.y), putFloat(pair.b);                    // output: 6 7.5
    Row row = (Row)pair;
    putFloat(row.values[0]);                            // output: 5.0
    int list[] = {pair, {1, {2}}, row};
    put(list.Length), put(list[4]), put(list[7]);       // output: 8 2 7
    Pair filled = (Pair)given[0];
    put(filled.a.x + filled.a.y + filled.b);            // output: 15
    int2x2 square = int2x2(pair, 9);
    put(square[1][0]), put(((int4)square).w);           // output: 7 9
    put((int)pair), put(((int2x1)square)[1]);           // output: 5 7
    float converted[8] = list;
    putFloat(converted[1]);                             // output: 6.0
}
