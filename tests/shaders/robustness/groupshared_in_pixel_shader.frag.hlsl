groupshared float tile;
float unreached() { return tile; }
float main() : SV_Target { return tile; }  // error: groupshared memory is not available in a fragment shader
