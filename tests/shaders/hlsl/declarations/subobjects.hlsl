GlobalRootSignature root = {"UAV(u0)"};            // warning: ignored
TriangleHitGroup group = {"", "hit"};              // warning: ignored
RaytracingShaderConfig config = {16, 8};           // warning: ignored
[shader("raygeneration")] void generate() {}       // spirv: OpEntryPoint RayGeneration
