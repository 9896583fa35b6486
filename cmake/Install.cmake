# Install rules and CPack settings. The package contains no absolute path, so it is relocatable.
include(CMakePackageConfigHelpers)

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/ShaderCook")
set_target_properties(shadercook_compiler PROPERTIES EXPORT_NAME compiler)
set_target_properties(shadercook PROPERTIES INSTALL_RPATH_USE_LINK_PATH TRUE)
install(TARGETS shadercook shadercook_compiler EXPORT ShaderCookTargets INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
get_target_property(compiler_options shadercook_compiler COMPILE_OPTIONS)
if("-ffat-lto-objects" IN_LIST compiler_options)
    # Strip the LTO bytecode: another version of GCC would try to read it, and fail.
    cmake_path(ABSOLUTE_PATH CMAKE_INSTALL_LIBDIR BASE_DIRECTORY "/" OUTPUT_VARIABLE library_dir)
    if(NOT IS_ABSOLUTE "${CMAKE_INSTALL_LIBDIR}")
        string(PREPEND library_dir "\${CMAKE_INSTALL_PREFIX}")
    endif()
    install(CODE "execute_process(COMMAND \"${CMAKE_OBJCOPY}\" -R .gnu.lto_* -R .gnu.debuglto_*
        \"\$ENV{DESTDIR}${library_dir}/$<TARGET_FILE_NAME:shadercook_compiler>\" COMMAND_ERROR_IS_FATAL ANY)")
endif()
install(EXPORT ShaderCookTargets NAMESPACE ShaderCook:: DESTINATION "${package_dir}")
install(DIRECTORY compiler/include/shadercook TYPE INCLUDE)
install(FILES manifests/manifest.schema.json DESTINATION "${CMAKE_INSTALL_DATADIR}/shadercook")

configure_package_config_file(cmake/ShaderCookConfig.cmake.in package/ShaderCookConfig.cmake
    INSTALL_DESTINATION "${package_dir}" NO_SET_AND_CHECK_MACRO NO_CHECK_REQUIRED_COMPONENTS_MACRO)
# A game for any architecture may use it: the runtime is installed as source.
write_basic_package_version_file(package/ShaderCookConfigVersion.cmake COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(FILES
    cmake/AddShaders.cmake
    "${PROJECT_BINARY_DIR}/package/ShaderCookConfig.cmake"
    "${PROJECT_BINARY_DIR}/package/ShaderCookConfigVersion.cmake"
    DESTINATION "${package_dir}")

set(CPACK_PACKAGE_NAME shadercook)
set(CPACK_PACKAGE_VENDOR "The shadercook project")
set(CPACK_PACKAGE_CONTACT "The shadercook project")
set(CPACK_STRIP_FILES TRUE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libxxhash-dev, libzstd-dev")
set(CPACK_SOURCE_GENERATOR "")
if(WIN32)
    set(CPACK_GENERATOR ZIP)
else()
    set(CPACK_GENERATOR TGZ DEB)
endif()
include(CPack)
