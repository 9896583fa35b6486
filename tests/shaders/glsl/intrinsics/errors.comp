#version 450
#extension GL_EXT_spirv_intrinsics : require
spirv_instruction(set = "a") void noNumber();                  // error: expected 'id = number'
spirv_instruction(opcode = 1) void wrongKey();                 // error: expected 'extensions' or 'capabilities'
spirv_instruction(id = 70000) void tooLarge();                 // error: SPIR-V enumerant 70000 is out of range: expected 0 to 65535
spirv_instruction(id = 1) void body() {}                       // error: cannot have a body
spirv_instruction(id = 1) int variable;                        // error: 'spirv_instruction' cannot be used on a variable
void plain(spirv_literal int x) {}                             // error: only a parameter of a 'spirv_instruction'
spirv_decorate_string(5635, 1) int text;                       // error: expected a string
spirv_decorate_id(1, variable + 1) int id;                     // error: a constant or a global variable
spirv_storage_class(7) int local;                              // error: 'spirv_storage_class' requires one argument, a storage class other than Function
spirv_type(set = "a", id = 1) extended;                        // error: does not support extended instruction sets
spirv_instruction(id = 81) float extract(vec4 v, spirv_literal int lane);
void main() {
    extract(vec4(1), variable);                                // error: a SPIR-V literal must be a constant
    spirv_execution_mode(17, 1, 1, 1);                         // error: only at global scope
}
