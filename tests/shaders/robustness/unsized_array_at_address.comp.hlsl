typedef float Floats[];
uint64_t from, to;
[numthreads(1, 1, 1)] void main() {
    vk::RawBufferStore<Floats>(to, vk::RawBufferLoad<Floats>(from));  // error: cannot assign to type 'float[]', which is or contains an unsized array
}
