#version 460
layout(binding = 0) buffer Output { int o[]; };
struct Table { ivec4 rows[2]; };
layout(binding = 2) uniform Input { Table table; int at; };  // input: 1 2 3 4 5 6 7 8 1
int pick(Table t, int i) { return t.rows[i].y; }
int pick(int values[3], int i) { return values[i]; }
void main() {
    Table copy = table;
    o[0] = pick(copy, at);              // output: 6
    o[1] = pick(int[](7, 8, 9), at);    // output: 8
}
// optimized-not: OpVariable % Function
// optimized-not: OpCopyLogical
