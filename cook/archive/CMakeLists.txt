find_package(nlohmann_json REQUIRED)

shadercook_add_library(shadercook_archive
    archive_file.cpp
    assign_bindings.cpp
    assign_locations.cpp
    binding_checks.cpp
    blobs.cpp
    block_layout_checks.cpp
    claims.cpp
    default_uniform_blocks.cpp
    diagnostic_settings.cpp
    jagged_word_array.cpp
    listing.cpp
    location_checks.cpp
    merge.cpp
    module_table.cpp
    output_index.cpp
    pack.cpp
    pack_context.cpp
    pipeline_resource_checks.cpp
    pipelines.cpp
    ray_payload_checks.cpp
    ray_payloads.cpp
    strip_debug_info.cpp
    variant_names.cpp
    variant_pairing.cpp
    writer.cpp
)
target_link_libraries(shadercook_archive PUBLIC shadercook_header shadercook_platform PRIVATE nlohmann_json::nlohmann_json)

if(SHADERCOOK_WITH_ZSTD)
    find_package(zstd REQUIRED)
    target_sources(shadercook_archive PRIVATE dictionary.cpp encoders.cpp ship.cpp)
    shadercook_link_first_of(shadercook_archive zstd::libzstd_static zstd::libzstd_shared)
else()
    target_sources(shadercook_archive PRIVATE ship_absent.cpp)
endif()
