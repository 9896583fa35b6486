globallycoherent Texture2D readOnly;    // error: need a writable resource, not 'Texture2D<float4>'
row_major column_major float2x2 both;   // error: cannot be combined
struct Tile { groupshared float sum; };  // error: 'groupshared' is not a valid modifier for a field
void take(static float value) {}        // error: 'static' is not a valid modifier for a parameter
[numthreads(1, 1, 1)] void main() {
    out float result;  // error: 'out' is not a valid modifier for a local variable
}
