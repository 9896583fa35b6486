target_sources(shadercook_compiler PRIVATE
    expressions.cpp
    invert_y.cpp
    lower.cpp
    mesh_outputs.cpp
    lvalues.cpp
    qualifiers.cpp
    statements.cpp
)
