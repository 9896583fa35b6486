struct Pair { int first, second; };
[numthreads(1, 1, 1)]
void main() {
    int scalars[2] = {1, 2};
    Pair pair = scalars;           // error: cannot convert
    float2 vectors[1] = scalars;   // error: cannot convert
    int longer[3] = scalars;       // error: cannot convert
}
