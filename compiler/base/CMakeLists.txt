target_sources(shadercook_compiler PRIVATE
    arena.cpp
    buffer.cpp
    diagnostics.cpp
    name_table.cpp
    options.cpp
)
