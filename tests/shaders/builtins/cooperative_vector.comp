#version 450
#extension GL_NV_cooperative_vector : enable
layout(binding = 0) buffer Data { float values[]; };
void main() {
    coopvecNV<float, 6> x, y;
    coopVecLoadNV(x, values, 0);  // ir: CooperativeVectorLoadNV
    coopVecMatMulAddNV(y, x, gl_ComponentTypeFloat16NV, values, 64, gl_ComponentTypeFloat16NV, values, 32,
                       gl_ComponentTypeFloat16NV, 6, 6, gl_CooperativeVectorMatrixLayoutRowMajorNV, false, 16);
    // ir: CooperativeVectorMatrixMulAddNV
    y = max(y, coopvecNV<float, 6>(vec3(0), x[1], 1, 2)) * 2;  // ir: FMax
    // ir: VectorTimesScalar
    coopVecOuterProductAccumulateNV(x, y, values, 0, 0, gl_CooperativeVectorMatrixLayoutTrainingOptimalNV, 1);
    coopVecReduceSumAccumulateNV(y, values, 16);  // ir: CooperativeVectorReduceSumAccumulateNV
    coopVecStoreNV(y, values, 0);                 // ir: CooperativeVectorStoreNV
}
