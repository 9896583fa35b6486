#version 460
// options: debug=full
layout(binding = 0) buffer Output { int o[]; };
layout(binding = 1) buffer Input { int n[]; };
struct Pair { int first; mat2 second; };
layout(binding = 3) uniform sampler2D unused;
int total;
void add(int amount, inout Pair pair) { pair.first += amount; }
int outer(int amount) {
    Pair pair = Pair(1, mat2(0));
    add(amount, pair);
    return pair.first;
}
void main() {
    for (int i = 0; i < n[0]; ++i) {  // input: 2
        int steps[2] = int[](i, 5);
        total = outer(steps[n[0] - 1]);
    }
    o[0] = total;  // output: 6
}
// spirv: DebugCompilationUnit
// spirv: DebugTypeComposite
// spirv: DebugLexicalBlock
// spirv: DebugFunctionDefinition
// spirv: DebugDeclare
// optimized: DebugInlinedAt
// optimized: DebugValue
