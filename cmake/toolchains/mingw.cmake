# Cross-compiles for 64-bit Windows with MinGW-w64. Debian 12's g++-mingw-w64-x86-64-posix builds a game; the tool
# requires GCC 16.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)

# Header-only libraries come from the build machine, searched last so that its C library does not take precedence.
set(CMAKE_CXX_FLAGS_INIT "-idirafter /usr/include")
list(APPEND CMAKE_PREFIX_PATH /usr "/usr/lib/${CMAKE_HOST_SYSTEM_PROCESSOR}-linux-gnu/cmake")

# Debian has no MinGW builds of these.
set(SHADERCOOK_WITH_SPIRV_TOOLS OFF CACHE BOOL "Validate and disassemble modules with SPIRV-Tools")
set(SHADERCOOK_WITH_ZSTD OFF CACHE BOOL "Write and read shipped archives with zstd")
