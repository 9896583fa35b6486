// options: hlsl.version=2018
#include "../put.hlsli"
struct Vertex { int2 position, color; };
struct Table { int rows[4]; };
int getLast(Table table) { return table.rows[3]; }
[numthreads(1, 1, 1)]
void main() {  // input: 9
    Vertex vertex = {1, 2, 3, given[0]};
    int2 halves[2] = vertex;
    put(getLast(vertex));  // output: 9
    put(getLast(halves));  // output: 9
}
