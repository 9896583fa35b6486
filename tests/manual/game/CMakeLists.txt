# The manual's CMake examples are appended to this.
cmake_minimum_required(VERSION 4.4)
project(game CXX)
add_executable(game engine.h)
set_target_properties(game PROPERTIES LINKER_LANGUAGE CXX)
