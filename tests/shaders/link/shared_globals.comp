#version 450
layout(binding = 0) buffer Out { int o[]; };
layout(binding = 1) readonly buffer In { int i[]; };
// options: link=shared_globals.comp.unit
// input: 3
// output: 10 6 4 42
struct Pair { int a, b; };
int sizes[];
int seed = 7;
int fill(Pair p);
void main() {
    sizes[1] = i[0];
    o[0] = fill(Pair(i[0], seed));
    o[1] = sizes[3];
    o[2] = sizes[1] + 1;
}
