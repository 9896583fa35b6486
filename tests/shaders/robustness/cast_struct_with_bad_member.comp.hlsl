struct Packed {
    Missing red : 8;  // error: Missing
    uint green : 8;
    uint blue : 8;
};
[numthreads(1, 1, 1)]
void main() {
    Packed colour;
    uint word = (uint)colour;
}
