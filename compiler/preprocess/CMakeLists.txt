target_sources(shadercook_compiler PRIVATE
    expression_evaluator.cpp
    macro_expander.cpp
    directive_processor.cpp
    header_search.cpp
    macro_table.cpp
    token_output.cpp
    preprocessor.cpp
    macro_substitution.cpp
)
