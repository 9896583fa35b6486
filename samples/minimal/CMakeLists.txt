cmake_minimum_required(VERSION 4.4)
project(minimal VERSION 1.0 LANGUAGES CXX)

find_package(ShaderCook REQUIRED)

add_shaders(minimal_shaders MANIFEST shaders/game.toml OUTPUT_DIRECTORY . INSTALL_DESTINATION bin)

add_executable(minimal main.cpp)
target_link_libraries(minimal PRIVATE minimal_shaders)
install(TARGETS minimal DESTINATION bin)

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ)
    include(CPack)
endif()
