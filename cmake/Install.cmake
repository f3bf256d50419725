# What `cmake --install` and CPack's .deb hold.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# The installed library has only its public names showing, and the CUDA runtime inside.
find_library(SODIUM_SHARED_LIBRARY NAMES sodium REQUIRED)
add_library(latcrypt_shared SHARED $<TARGET_OBJECTS:latcrypt_core>
  $<TARGET_OBJECTS:latcrypt_formats> $<TARGET_OBJECTS:latcrypt_workflows>)
set(exports ${PROJECT_SOURCE_DIR}/cmake/exports.map)
set_target_properties(latcrypt_shared PROPERTIES OUTPUT_NAME latcrypt EXPORT_NAME latcrypt
  VERSION ${PROJECT_VERSION} SOVERSION 0 LINKER_LANGUAGE CXX LINK_DEPENDS ${exports})
target_link_options(latcrypt_shared PRIVATE LINKER:--version-script=${exports} LINKER:-z,defs)
target_compile_features(latcrypt_shared PUBLIC cxx_std_20)
target_link_libraries(latcrypt_shared PRIVATE
  ${SODIUM_SHARED_LIBRARY} OpenSSL::Crypto ICU::uc LibArchive::LibArchive ${ISAL_LIBRARY}
  Threads::Threads ${HWY_LIBRARY})
if(LATCRYPT_HAS_CUDA)
  target_sources(latcrypt_shared PRIVATE $<TARGET_OBJECTS:latcrypt_cuda>)
  target_link_libraries(latcrypt_shared PRIVATE CUDA::cudart_static)
endif()

install(TARGETS latcrypt)
install(TARGETS latcrypt_shared EXPORT latcrypt INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY core/include/latcrypt workflows/include/latcrypt TYPE INCLUDE)
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/latcrypt)
install(EXPORT latcrypt NAMESPACE latcrypt:: FILE latcrypt-config.cmake DESTINATION ${package})
write_basic_package_version_file(latcrypt-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/latcrypt-config-version.cmake DESTINATION ${package})
file(RELATIVE_PATH include_from_lib ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/latcrypt.pc.in latcrypt.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/latcrypt.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

foreach(section 1 5 7)
  install(DIRECTORY man/ DESTINATION ${CMAKE_INSTALL_MANDIR}/man${section}
    FILES_MATCHING PATTERN "*.${section}")
endforeach()
install(FILES completions/latcrypt.bash RENAME latcrypt
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
# Debian's zsh looks in site-functions under /usr/local, but in vendor-completions under /usr.
install(CODE "
  set(folder site-functions)
  if(CMAKE_INSTALL_PREFIX STREQUAL /usr AND EXISTS /etc/debian_version)
    set(folder vendor-completions)
  endif()
  file(INSTALL \"${PROJECT_SOURCE_DIR}/completions/_latcrypt\"
    DESTINATION \"\${CMAKE_INSTALL_PREFIX}/${CMAKE_INSTALL_DATADIR}/zsh/\${folder}\")")
# The unit names the program by its whole path, which `--prefix` may still change.
install(CODE "
  get_filename_component(prefix \"\${CMAKE_INSTALL_PREFIX}\" ABSOLUTE)
  set(CMAKE_INSTALL_BINDIR \"${CMAKE_INSTALL_BINDIR}\")
  configure_file(\"${PROJECT_SOURCE_DIR}/systemd/latcrypt.service.in\"
    \"${PROJECT_BINARY_DIR}/latcrypt.service\" @ONLY)")
install(FILES ${PROJECT_BINARY_DIR}/latcrypt.service systemd/latcrypt.socket DESTINATION lib/systemd/system)
install(FILES systemd/sysusers.conf RENAME latcrypt.conf DESTINATION lib/sysusers.d)
install(FILES README.md CHANGELOG.md SECURITY.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(PROGRAMS scripts/acvp-openssl DESTINATION ${CMAKE_INSTALL_DOCDIR}/scripts)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The latcrypt maintainers")
set(CPACK_PACKAGE_DESCRIPTION
  "Signs, verifies and encrypts files, checks certificates and runs known answers.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION utils)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
include(CPack)
