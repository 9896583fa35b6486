float4 main(float4 smooth : COLOUR) : SV_Target {
    GetAttributeAtVertex(smooth);            // error: wrong number of arguments for 'GetAttributeAtVertex': expected 2, got 1
    return GetAttributeAtVertex(smooth, 0);  // error: needs a 'nointerpolation' input
}
