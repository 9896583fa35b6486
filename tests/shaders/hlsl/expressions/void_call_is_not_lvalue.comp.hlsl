static float total;
void bump(inout float value) { value += 1; }

[numthreads(1, 1, 1)]
void main() {
    bump(total) = 2;  // error: cannot be written to
}
