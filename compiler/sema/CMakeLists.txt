target_sources(shadercook_compiler PRIVATE
    builtin_calls.cpp
    builtin_deduction.cpp
    builtin_resolution.cpp
    calls.cpp
    check_statements.cpp
    expressions.cpp
    literals.cpp
    operators.cpp
    parser.cpp
    places.cpp
    scopes.cpp
    sema.cpp
    statements.cpp
)
