# The build reads this, and so does find_package(wargauge), since the libraries are static.
find_package(Boost 1.74 CONFIG REQUIRED)
find_package(CLI11 2 CONFIG REQUIRED)
find_package(Eigen3 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(hwy 1 CONFIG REQUIRED)
find_package(Iconv REQUIRED) # part of the C library, unless a libiconv hides it
find_package(Lua 5.4 EXACT REQUIRED)
find_package(nlohmann_json 3 CONFIG REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(TBB CONFIG REQUIRED)
find_package(Threads REQUIRED)
find_package(tomlplusplus 3 CONFIG REQUIRED)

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
else()
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(cpp_httplib REQUIRED IMPORTED_TARGET cpp-httplib)
  target_link_libraries(wargauge::httplib INTERFACE PkgConfig::cpp_httplib)
endif()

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

# CMake's own target for SQLite has one name in old releases and another in new ones.
add_library(wargauge::sqlite INTERFACE IMPORTED)
target_include_directories(wargauge::sqlite INTERFACE ${SQLite3_INCLUDE_DIRS})
target_link_libraries(wargauge::sqlite INTERFACE ${SQLite3_LIBRARIES})
