target_sources(shadercook_compiler PRIVATE
    compiler.cpp
    tree_printer.cpp
)
