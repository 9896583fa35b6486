// Writes results one after another, and reads numbers that the compiler cannot fold.
RWStructuredBuffer<uint> results : register(u0);
StructuredBuffer<int> given : register(t1);
static uint resultCount;

void put(int value) { results[resultCount++] = value; }
void putFloat(float value) { results[resultCount++] = asuint(value); }
