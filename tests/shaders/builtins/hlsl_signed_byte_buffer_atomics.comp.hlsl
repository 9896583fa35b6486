// The type of the value selects the comparison, since the buffer's words have no sign.
RWByteAddressBuffer bounds : register(u0);
StructuredBuffer<int> inputs : register(t1);  // input: -40
[numthreads(1, 1, 1)]
void main() {
    int negative = inputs[0], original;
    bounds.Store4(0, uint4(10, 10, 10, 10));
    bounds.Store4(16, uint4(-7, -7, -7, 10));
    bounds.InterlockedMin(0, negative);             // output: -40
    bounds.InterlockedMax(4, negative);             // output: 10
    bounds.InterlockedMax(8, uint(negative));       // output: -40
    bounds.InterlockedMin(12, -5);                  // output: -5
    bounds.InterlockedMin(16, 5);                   // output: 5
    bounds.InterlockedMax(20, 2.5, original);       // output: 2
    bounds.InterlockedMin(24, negative ? 1 : 2);    // output: 1
    bounds.InterlockedMin(28, negative ? -1 : 2);   // output: -1
    bounds.Store(32, original);                     // output: -7
}
