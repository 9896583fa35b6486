// optimized-not: OpDPdx
float width(float x, bool inPixels) { return inPixels ? ddx(x) : 1; }
float4 main(float4 position : POSITION) : SV_Position { return position * width(position.x, false); }
