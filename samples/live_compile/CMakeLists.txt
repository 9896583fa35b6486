cmake_minimum_required(VERSION 4.4)
project(live_compile LANGUAGES CXX)

find_package(ShaderCook REQUIRED)

add_executable(live_compile main.cpp)
target_link_libraries(live_compile PRIVATE ShaderCook::compiler)
