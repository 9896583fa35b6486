// spirv: BuiltIn DrawIndex
float4 main([[vk::builtin("DrawIndex")]] precise centroid int a : A, [[vk::builtin("DrawIndex")]] int b : B) : SV_Position {
    return a + b;
}
