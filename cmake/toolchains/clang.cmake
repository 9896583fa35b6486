# Clang 22 with the standard library of the default GCC, which Clang does not find outside the system's directories.
execute_process(COMMAND g++ -print-libgcc-file-name
    OUTPUT_VARIABLE libgcc_path OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
cmake_path(GET libgcc_path PARENT_PATH gcc_install_directory)
set(CMAKE_CXX_COMPILER clang++-22 "--gcc-install-dir=${gcc_install_directory}")
