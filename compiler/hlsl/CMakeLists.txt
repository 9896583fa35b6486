target_sources(shadercook_compiler PRIVATE
    texture_methods.cpp
)
