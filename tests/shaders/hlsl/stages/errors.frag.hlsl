float4 main(float bare,                    // error: needs a semantic
            float a : SAME, float b : same0,  // error: duplicate semantic 'same0'
            linear int count : COUNT,      // error: cannot be interpolated
            uint id : SV_VertexID,         // error: has no input with the semantic
            [[vk::builtin("DrawIndex")]] int draw : DRAW  // error: has no built-in input
) : SV_Target { return 0; }
