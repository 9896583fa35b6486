struct Input { nointerpolation float first : FIRST; nointerpolation float second : SECOND; };
template <typename T> T readLast(nointerpolation T value) { return GetAttributeAtVertex(value, 2); }
float main(Input input) : SV_Target {
    Input copy = input;
    return GetAttributeAtVertex(copy.first, 1) - readLast(input.second);
}
// optimized: %in_first %int_1
// optimized: %in_second %int_2
// optimized: OpFSub
