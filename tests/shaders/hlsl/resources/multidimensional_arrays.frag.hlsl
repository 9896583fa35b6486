Texture2D<float> layers[2][3];
RWByteAddressBuffer buffers[2][2];
float sumRow(Texture2D<float> row[3]) { return row[0][uint2(0, 0)] + row[2][uint2(0, 0)]; }
float main(nointerpolation uint index : INDEX) : SV_Target {
    buffers[1][index].Store(0, 1);
    return sumRow(layers[1]);
}
// optimized: OpAccessChain % %layers %int_3
// optimized: OpAccessChain % %layers %int_5
