target_sources(shadercook_compiler PRIVATE
    directive_analysis.cpp
    lexer.cpp
    render_diagnostics.cpp
    resolve_diagnostics.cpp
    source_cache.cpp
    source_map.cpp
)
