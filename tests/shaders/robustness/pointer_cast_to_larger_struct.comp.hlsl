struct Two { vk::BufferPointer<float> first, second; };
[[vk::push_constant]] Two pointers;
[numthreads(1, 1, 1)]
void main() {
    Two copy = (Two)pointers.first;  // error: cannot convert
}
