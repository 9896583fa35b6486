cbuffer Packed {
    float4 wide[2] : packoffset(c0);
    float inside : packoffset(c1.y);  // error: 'wide' and 'inside' overlap
};
void main() {}
