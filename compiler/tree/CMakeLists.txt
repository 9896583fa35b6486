target_sources(shadercook_compiler PRIVATE
    block_layouts.cpp
    builder.cpp
    builder_arithmetic.cpp
    builder_composites.cpp
    inline_spirv.cpp
    member_offsets.cpp
    reachability.cpp
    execution_modes.cpp
)
