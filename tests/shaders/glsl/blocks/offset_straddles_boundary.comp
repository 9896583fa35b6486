#version 450
buffer B {
    float a;
    layout(offset = 12) vec2 b;  // error: vector member 'b' of 8 bytes at offset 12 straddles a 16-byte boundary
};
void main() { a = b.x; }
