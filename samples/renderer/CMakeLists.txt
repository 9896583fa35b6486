cmake_minimum_required(VERSION 4.4)
project(renderer LANGUAGES CXX)

find_package(ShaderCook REQUIRED)
find_package(Vulkan REQUIRED)
find_package(glm REQUIRED)
find_package(PNG REQUIRED)

add_shaders(renderer_shaders MANIFEST shaders/scene.toml EMBED)

add_executable(renderer gpu.cpp main.cpp)
target_link_libraries(renderer PRIVATE renderer_shaders Vulkan::Vulkan glm::glm PNG::PNG)
install(TARGETS renderer)
