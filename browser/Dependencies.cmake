# The libraries of cmake/Dependencies.cmake, for WebAssembly. Those that are just headers are this machine's. The rest
# are compiled from the sources that ./bundle fetches.
enable_language(C)
add_compile_options(-msimd128 -fwasm-exceptions -sSUPPORT_LONGJMP=wasm)
add_link_options(-fwasm-exceptions -sSUPPORT_LONGJMP=wasm)
set(WARGAUGE_SOURCES "${PROJECT_SOURCE_DIR}/build/browser-sources")

# The machine's whole include folder would bring its C library too, so each library is linked into one of our own.
function(wargauge_borrow_headers target header)
  cmake_path(GET header PARENT_PATH folder)
  find_path(${folder}_INCLUDE_DIR ${header} PATHS /usr/include PATH_SUFFIXES eigen3
    REQUIRED NO_CMAKE_FIND_ROOT_PATH)
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/include")
  file(CREATE_LINK "${${folder}_INCLUDE_DIR}/${folder}" "${PROJECT_BINARY_DIR}/include/${folder}" SYMBOLIC)
  add_library(${target} INTERFACE IMPORTED)
  target_include_directories(${target} INTERFACE "${PROJECT_BINARY_DIR}/include")
  target_compile_definitions(${target} INTERFACE ${ARGN})
endfunction()

# Boost.Math works in long double. Here that is slow software, so it is asked for only as many digits as x86 has.
wargauge_borrow_headers(Boost::headers boost/version.hpp BOOST_NO_CXX98_FUNCTION_BASE BOOST_MATH_DIGITS10_POLICY=18)
wargauge_borrow_headers(Eigen3::Eigen Eigen/Core)
wargauge_borrow_headers(fmt::fmt fmt/format.h FMT_HEADER_ONLY)
wargauge_borrow_headers(hwy::hwy hwy/highway.h HWY_COMPILE_ONLY_STATIC)
wargauge_borrow_headers(nlohmann_json::nlohmann_json nlohmann/json.hpp)
wargauge_borrow_headers(tomlplusplus::tomlplusplus toml++/toml.h)
add_library(Iconv::Iconv INTERFACE IMPORTED) # part of the C library

function(wargauge_compile_library alias name folder)
  list(TRANSFORM ARGN PREPEND "${WARGAUGE_SOURCES}/${folder}/")
  add_library(${name} STATIC ${ARGN})
  target_include_directories(${name} SYSTEM PUBLIC "${WARGAUGE_SOURCES}/${folder}")
  target_compile_options(${name} PRIVATE -w) # their warnings are not ours to mend
  add_library(${alias} ALIAS ${name})
endfunction()

file(GLOB lua_files RELATIVE "${WARGAUGE_SOURCES}/lua5.4/src" "${WARGAUGE_SOURCES}/lua5.4/src/*.c")
list(FILTER lua_files EXCLUDE REGEX "^(lua|luac|linit|loadlib|liolib|loslib|ldblib)\\.c$")
wargauge_compile_library(wargauge::liblua lua lua5.4/src ${lua_files})
target_compile_definitions(lua PUBLIC LUA_COMPAT_5_3) # as Debian builds it, so that scripts find the same functions
file(CONFIGURE OUTPUT include/lua5.4-deb-multiarch.h CONTENT "") # Debian's would say where to find modules
target_include_directories(lua PRIVATE "${PROJECT_BINARY_DIR}/include")
wargauge_compile_library(wargauge::libcsv csv libcsv libcsv.c)
wargauge_compile_library(ZLIB::ZLIB zlib zlib crc32.c)
