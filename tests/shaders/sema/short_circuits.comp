#version 450
layout(binding = 0) buffer Out { int o[]; };
layout(binding = 1) readonly buffer In { int i[]; };
// input: 0 1
// output: 0 1 0 2 3
int calls = 0;
bool count() { ++calls; return true; }
void main() {
    bool no = i[0] != 0, yes = i[1] != 0;
    o[0] = int(no && count());
    o[1] = int(yes || count());
    o[2] = calls;
    bool both = (yes && count()) ^^ (no || count());
    o[3] = calls + int(both);
    o[4] = yes ? ++calls : --calls;
}
