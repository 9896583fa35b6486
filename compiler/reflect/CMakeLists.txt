target_sources(shadercook_compiler PRIVATE
    linear_size.cpp
    ray_payloads.cpp
    reflect.cpp
    type_records.cpp
)
