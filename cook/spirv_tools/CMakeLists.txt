if(SHADERCOOK_WITH_SPIRV_TOOLS)
    find_package(SPIRV-Tools REQUIRED)
    shadercook_add_library(shadercook_spirv_tools spirv_tools.cpp)
    target_link_libraries(shadercook_spirv_tools PRIVATE
        "$<IF:$<TARGET_EXISTS:SPIRV-Tools-static>,SPIRV-Tools-static,SPIRV-Tools>")
else()
    shadercook_add_library(shadercook_spirv_tools absent.cpp)
endif()
