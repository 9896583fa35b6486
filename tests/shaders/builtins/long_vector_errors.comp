#version 450
#extension GL_EXT_long_vector : enable
void main() {
    vector<float, 5> five;
    vector<float, 9> nine;
    nine = nine % nine;       // error: '%' cannot be applied to 'vector<float, 9>' and 'vector<float, 9>': expected integer operands
    nine = nine + five;       // error: 'vector<float, 9>' and 'vector<float, 5>': the operand shapes differ
    five = five * vec4(1);    // error: 'vector<float, 5>' and 'vec4': the operand shapes differ
    five = five * mat4(1);    // error: 'vector<float, 5>' and 'mat4': the operand shapes differ
    bool b = five < five;     // error: expected scalar operands
    five = max(five, nine);   // error: no matching function for 'max(vector<float, 5>, vector<float, 9>)'
    five = transpose(five);   // error: no matching function for 'transpose(vector<float, 5>)'
}
