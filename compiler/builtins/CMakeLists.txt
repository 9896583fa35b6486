target_sources(shadercook_compiler PRIVATE
    bit_functions.cpp
    builtin.cpp
    cooperative_functions.cpp
    features.cpp
    images.cpp
    math_functions.cpp
    memory_functions.cpp
    ray_functions.cpp
    small_float_functions.cpp
    stage_functions.cpp
    subgroup_functions.cpp
    texture_functions.cpp
    texture_methods.cpp
    tile_and_tensor_functions.cpp
    vendor_image_functions.cpp
    vendor_ray_functions.cpp
)
