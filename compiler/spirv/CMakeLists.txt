target_sources(shadercook_compiler PRIVATE
    access_qualifiers.cpp
    inline_spirv.cpp
    code_writer.cpp
    control_flow.cpp
    debug_info.cpp
    declarations.cpp
    decorations.cpp
    descriptor_heaps.cpp
    late_checks.cpp
    requirements.cpp
    source_lines.cpp
    special_operations.cpp
    types.cpp
    writer.cpp
)
