#version 450
layout(binding = 0) buffer Output { int columns, components; bool isLong; int rest[]; };
void main() {
    columns = mat3x2(1).length();    // output: 3
    components = vec4(1).length();   // output: 4
    isLong = rest.length() > 0;      // output: 1
}
// spirv: OpArrayLength
