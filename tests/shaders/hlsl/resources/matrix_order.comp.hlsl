#include "../put.hlsli"
// input: 0.0 1.0 2.0 3.0 4.0 5.0 6.0 7.0 8.0 9.0 10.0 11.0 12.0 13.0 14.0 15.0
typedef column_major float2x2 Columns;
#pragma pack_matrix(row_major)
struct Matrices { float2x2 rows; Columns columns; };
[[vk::push_constant]] Matrices pushed;
[numthreads(1, 1, 1)] void main() { putFloat(pushed.rows[0][1]), putFloat(pushed.columns[0][1]); }  // output: 1.0 6.0
