float4 main(float4 position : POSITION) : SV_Position {
    return ddx(position);  // error: are not available in a vertex shader
}
