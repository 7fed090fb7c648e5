# The build reads this, and so does find_package(wargauge), since the libraries are static.
#
# find_package would refuse a later major version of some, so the least one is checked afterwards.
function(wargauge_require_version name found least)
  if(found VERSION_LESS least)
    message(FATAL_ERROR "wargauge needs ${name} ${least} or later, but found ${found}")
  endif()
endfunction()

macro(wargauge_find name least)
  find_package(${name} CONFIG REQUIRED)
  wargauge_require_version(${name} "${${name}_VERSION}" ${least})
endmacro()

wargauge_find(Boost 1.74)
wargauge_find(Eigen3 3.4)
wargauge_find(fmt 9.1)
wargauge_find(hwy 1.0.3)
wargauge_find(nlohmann_json 3.11)
wargauge_find(tomlplusplus 3.3)
find_package(Iconv REQUIRED) # part of the C library, unless a libiconv hides it
find_package(Lua 5.4 EXACT REQUIRED)
find_package(ZLIB 1.2.9 REQUIRED) # the first with crc32_z

if(NOT TARGET wargauge::libcsv)
  # libcsv ships no CMake package.
  find_path(LIBCSV_INCLUDE_DIR csv.h REQUIRED)
  find_library(LIBCSV_LIBRARY csv REQUIRED)
  add_library(wargauge::libcsv UNKNOWN IMPORTED)
  set_target_properties(wargauge::libcsv PROPERTIES
    IMPORTED_LOCATION "${LIBCSV_LIBRARY}"
    INTERFACE_INCLUDE_DIRECTORIES "${LIBCSV_INCLUDE_DIR}")

  # CMake finds Lua, but makes no target of it.
  add_library(wargauge::liblua INTERFACE IMPORTED)
  target_include_directories(wargauge::liblua INTERFACE "${LUA_INCLUDE_DIR}")
  target_link_libraries(wargauge::liblua INTERFACE ${LUA_LIBRARIES})
endif()

if(WARGAUGE_PORTABLE)
  return()
endif()

wargauge_find(CLI11 2.1)
wargauge_find(TBB 2021.8)
find_package(SQLite3 3.35 REQUIRED) # the first with PRAGMA writable_schema = RESET
find_package(Threads REQUIRED)

if(WARGAUGE_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI QUIET COMPONENTS CXX)
endif()

if(TARGET wargauge::httplib)
  return()
endif()

# Debian's cpp-httplib has no CMake package, and its header must see the options that it was built with.
add_library(wargauge::httplib INTERFACE IMPORTED)
find_package(httplib CONFIG QUIET)
if(TARGET httplib::httplib)
  target_link_libraries(wargauge::httplib INTERFACE httplib::httplib)
  set(cpp_httplib_VERSION "${httplib_VERSION}")
else()
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(cpp_httplib REQUIRED IMPORTED_TARGET cpp-httplib)
  target_link_libraries(wargauge::httplib INTERFACE PkgConfig::cpp_httplib)
endif()
wargauge_require_version(cpp-httplib "${cpp_httplib_VERSION}" 0.11.4)
if(cpp_httplib_VERSION VERSION_GREATER_EQUAL 0.12 AND cpp_httplib_VERSION VERSION_LESS 0.14.2)
  message(FATAL_ERROR "cpp-httplib ${cpp_httplib_VERSION} lacks DataSink::is_writable, by which the workbench "
    "learns that a page has gone. wargauge needs 0.11.4, or 0.14.2 or later")
endif()

# CMake's own target for SQLite has one name in old releases and another in new ones.
add_library(wargauge::sqlite INTERFACE IMPORTED)
target_include_directories(wargauge::sqlite INTERFACE ${SQLite3_INCLUDE_DIRS})
target_link_libraries(wargauge::sqlite INTERFACE ${SQLite3_LIBRARIES})
