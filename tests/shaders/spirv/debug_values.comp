#version 460
// options: debug=full
layout(binding = 0) buffer Output { int o[]; };
layout(binding = 1) buffer Input { int n[]; };
void twice(inout int lent) { lent *= 2; }
void main() {
    int sum = n[0];  // input: 3 4
    int idle = n[1] * 7;
    for (int i = 0; i < n[1]; ++i) {
        if (sum < 20) {
            twice(sum);
            o[1] = i;
        }
    }
    o[0] = sum;  // output: 24 2
}
// The file is named once, by DebugSource.
// spirv: OpSource GLSL 460 % = OpString
// A parameter is shown though it is inlined, a value that is not computed is unknown, and each phi is reported.
// optimized: OpString "lent"
// optimized: OpUndef %int
// optimized: OpPhi
// optimized: DebugNoLine % = OpExtInst %void % DebugValue
// optimized: OpLoopMerge
// optimized: OpPhi
// optimized: DebugNoLine % = OpExtInst %void % DebugValue
