find_package(nlohmann_json REQUIRED)

shadercook_add_library(shadercook_batch
    cache.cpp
    cook.cpp
    dependencies.cpp
    diagnostic_aggregator.cpp
    build_state.cpp
    input_tracker.cpp
    json_reports.cpp
    cache_keys.cpp
    module_store.cpp
    output_writer.cpp
    plan.cpp
    progress.cpp
    build_options.cpp
    report.cpp
    scheduler.cpp
    session.cpp
    merge_shards.cpp
    show.cpp
    source_digests.cpp
    state_file.cpp
    worker.cpp
)
target_link_libraries(shadercook_batch
    PUBLIC shadercook_archive shadercook_manifests shadercook_platform shadercook_spirv_tools
    PRIVATE shadercook_depfile nlohmann_json::nlohmann_json)
shadercook_optimize_for_size(json_reports.cpp)
