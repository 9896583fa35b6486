groupshared int tally;  // error: shared memory is not available in a fragment shader
int orTally(int given = tally) { return given; }
int main() : SV_Target { return orTally(); }
