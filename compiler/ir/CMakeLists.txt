target_sources(shadercook_compiler PRIVATE
    dataflow.cpp
    ir_builder.cpp
    memory_access.cpp
    module.cpp
    opcodes.cpp
    print.cpp
    stored_types.cpp
    verify.cpp
)
