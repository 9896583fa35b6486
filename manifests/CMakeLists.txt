find_package(tomlplusplus REQUIRED)

shadercook_add_library(shadercook_manifests
    document.cpp
    load.cpp
    manifest.cpp
    patterns.cpp
    settings.cpp
    shadermake.cpp
)

# Header-only: loading the shared library would add to the start-up time of every command.
get_target_property(toml_include_dirs tomlplusplus::tomlplusplus INTERFACE_INCLUDE_DIRECTORIES)
target_include_directories(shadercook_manifests SYSTEM PRIVATE ${toml_include_dirs})
