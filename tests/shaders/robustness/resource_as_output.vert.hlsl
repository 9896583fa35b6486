void main(out SamplerState state : SV_Position) {}  // error: cannot be an output
