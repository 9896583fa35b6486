struct S {
    float a;
    [[vk::offset(4)]] float b[2];  // error: offset 4 of member 'b' is misaligned: expected a multiple of 16
};
ConstantBuffer<S> c;
float main() : SV_Target { return c.b[1]; }
