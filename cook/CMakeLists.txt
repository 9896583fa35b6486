# Each directory may include only those before it.
add_subdirectory(platform)
add_subdirectory(spirv_tools)
add_subdirectory(runtime)
add_subdirectory(header)
add_subdirectory(archive)

add_subdirectory(dropin)
add_subdirectory(batch)
add_subdirectory(cli)
