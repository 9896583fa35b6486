target_sources(shadercook_compiler PRIVATE
    array_sizes.cpp
    bindings.cpp
    calls.cpp
    globals.cpp
    link.cpp
    locations.cpp
    stage_layout.cpp
    transform_feedback.cpp
)
