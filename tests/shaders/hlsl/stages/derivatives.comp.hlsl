RWBuffer<float> slopes;
[numthreads(3, 1, 1)] void main(uint i : SV_GroupIndex) { slopes[i] = ddx(slopes[i]); }  // error: derivatives need
