[domain("quad")] void main(const OutputPatch<float[], 4> patch : POINTS) {}  // error: an array without a size
