#version 450
#extension GL_EXT_long_vector : enable
// Two lengths in one expression keep their own types, and an int operand converts to the float operand's kind.
layout(binding = 0) buffer Data { vector<int, 6> six; vector<float, 9> nine; float scale; bool same; };
void main() {
    nine = nine * scale;                     // ir: VectorTimesScalar
    scale = dot(six + vector<float, 6>(0.5), six) + length(nine);  // ir: ConvertSToF
    // ir: FAdd
    // ir: Dot
    // ir: Length
    same = six != ~six;  // ir: INotEqual
    // ir: Any
    nine = clamp(nine, 0.0, scale);  // ir: FClamp
}
