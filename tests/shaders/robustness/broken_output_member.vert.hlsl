struct Output {
    float3 planes[0] : SV_ClipDistance0;  // error: the array size must be between 1 and 1073741824, not 0
};
Output main() { return (Output)0; }
