float readLast(nointerpolation float value);
float main(float smooth : SMOOTH) : SV_Target { return readLast(smooth); }  // error: GetAttributeAtVertex reads this argument
float readLast(nointerpolation float value) { return GetAttributeAtVertex(value, 2); }
