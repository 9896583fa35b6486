#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : enable
#extension GL_EXT_long_vector : enable
// Only long vectors keep a narrow type.
void main() {
    vector<uint8_t, 5> many;
    many = bitfieldInsert(many, bitfieldExtract(many, 1, 2), 3, 4);
    uint8_t one;
    one = bitfieldExtract(one, 1, 2);  // error: 'int'
}
