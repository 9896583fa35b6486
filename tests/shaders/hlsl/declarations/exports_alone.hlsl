export float half_of(float x) { return x / 2; }  // error: 'export' functions alone is not supported
