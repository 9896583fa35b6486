find_package(Threads REQUIRED)

shadercook_add_library(shadercook_platform
    parallel_executor.cpp
    disk_reader.cpp
    process.cpp
    "$<IF:$<PLATFORM_ID:Windows>,windows.cpp,posix.cpp>"
    atomic_write.cpp
)
target_link_libraries(shadercook_platform PRIVATE Threads::Threads)

# The compiler's limits assume 8 MB of stack, as on Linux.
if(MSVC)
    target_link_options(shadercook_platform INTERFACE /STACK:8388608)
elseif(WIN32)
    target_link_options(shadercook_platform INTERFACE LINKER:--stack=8388608)
endif()
