[numthreads(1, 1, 1)] void main() {}
[numthreads(1, 1, 1)] void main(uint id : SV_GroupIndex) {}  // error@*: the entry point 'main' is overloaded
