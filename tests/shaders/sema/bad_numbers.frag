#version 450
int a = 09;                     // error: octal
int b = 0x;                     // error: invalid numeric literal '0x': expected digits after the prefix
int c = 12q;                    // error: unknown suffix
int d = 99999999999999999999;   // error: 64 bits
void main() {}
