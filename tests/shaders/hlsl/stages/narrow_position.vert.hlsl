float main() : SV_Position { return 1; }  // error: system value 'SV_Position' cannot have type 'float'
