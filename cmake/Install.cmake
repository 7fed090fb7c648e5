# Two components: the program, with its manual and examples; and the engine, for other programs.
install(TARGETS wargauge COMPONENT program)
install(FILES README.md LICENSE TYPE DOC COMPONENT program)
install(DIRECTORY docs TYPE DOC COMPONENT program)
install(DIRECTORY examples/ DESTINATION "${CMAKE_INSTALL_DATADIR}/wargauge/examples" COMPONENT program)
install(DIRECTORY experiments/leagues experiments/maps experiments/scripts experiments/studies
  DESTINATION "${CMAKE_INSTALL_DATADIR}/wargauge/experiments" COMPONENT program)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/wargauge")
get_property(targets GLOBAL PROPERTY WARGAUGE_TARGETS)
install(TARGETS ${targets} EXPORT wargaugeTargets COMPONENT engine)
file(GLOB_RECURSE headers RELATIVE "${PROJECT_SOURCE_DIR}" CONFIGURE_DEPENDS io/*.hpp sim/*.hpp models/*.hpp
  analysis/*.hpp experiments/*.hpp report/*.hpp workbench/*.hpp compat/*.hpp cli/program.hpp)
foreach(header IN LISTS headers)
  cmake_path(GET header PARENT_PATH folder)
  string(REGEX REPLACE "^compat" "" folder "${folder}")
  install(FILES ${header} DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/wargauge/${folder}" COMPONENT engine)
endforeach()
install(EXPORT wargaugeTargets NAMESPACE wargauge:: DESTINATION "${package_folder}" COMPONENT engine)

include(CMakePackageConfigHelpers)
configure_file(cmake/wargaugeConfig.cmake.in wargaugeConfig.cmake @ONLY)
write_basic_package_version_file(wargaugeConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/Dependencies.cmake "${PROJECT_BINARY_DIR}/wargaugeConfig.cmake"
  "${PROJECT_BINARY_DIR}/wargaugeConfigVersion.cmake" DESTINATION "${package_folder}" COMPONENT engine)

# The engine's package depends on those that it was built with.
file(STRINGS cmake/debian-libraries engine_packages REGEX "^[a-z]")
if(MPI_FOUND)
  list(APPEND engine_packages libopenmpi-dev)
endif()
list(JOIN engine_packages ", " CPACK_DEBIAN_ENGINE_PACKAGE_DEPENDS)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The wargauge project")
set(CPACK_PACKAGE_DESCRIPTION "Plays a campaign's rules millions of times, and says whether they are too harsh.")
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}/packages")
set(CPACK_PACKAGE_FILE_NAME "wargauge-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_LIST_DIR}/Archive.cmake")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME wargauge)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_ENGINE_PACKAGE_NAME libwargauge-dev)
set(CPACK_DEBIAN_ENGINE_PACKAGE_SECTION libdevel)
include(CPack)
