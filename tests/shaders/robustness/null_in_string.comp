#version 450
#extension GL_EXT_debug_printf : require
void main() {
    debugPrintfEXT("one\0two");  // error: string literal contains a null character, which SPIR-V cannot represent
}
