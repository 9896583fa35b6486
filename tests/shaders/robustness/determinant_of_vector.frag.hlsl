float main(float3 v : V) : SV_Target { return determinant(v); }  // error: no matching function
