shadercook_add_library(shadercook_header
    declaration_collector.cpp
    header.cpp
    identifiers.cpp
    key_writer.cpp
    shared_declarations.cpp
    struct_writer.cpp
    text_builder.cpp
    type_hashes.cpp
    type_names.cpp
)
target_link_libraries(shadercook_header PUBLIC shadercook_tool_runtime)
