set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

# The settings shared by all of the product's source.
function(wargauge_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>"
    "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/wargauge>")
  # Fused multiply-adds would make real results depend on the instruction set.
  target_compile_options(${target} PRIVATE -ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow -Wconversion
    -Wno-sign-conversion -Wno-missing-field-initializers $<$<BOOL:${WARGAUGE_WERROR}>:-Werror>)
  # GCC 12 sees overlapping copies inside std::string where there are none and, as it optimises, overlong ones,
  # and unset items in a static_vector.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict
    $<$<CONFIG:Release>:-Wno-array-bounds -Wno-stringop-overflow -Wno-stringop-overread -Wno-maybe-uninitialized>>)
  # Clang sees that GCC 12's std::stable_sort calls something deprecated.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
  # In WebAssembly a size has 32 bits, and counts of campaigns and points that index a list have 64.
  target_compile_options(${target} PRIVATE $<$<PLATFORM_ID:Emscripten>:-Wno-shorten-64-to-32>)
  target_link_libraries(${target} PUBLIC fmt::fmt)
  # Play and estimates are optimised, or the tests would crawl; the rest is not, or the build would. A third of that
  # optimising goes on checks of pointers, most of which the address sanitizer makes too.
  if(WARGAUGE_SANITIZED AND target MATCHES "_(sim|models|analysis)$")
    target_compile_options(${target} PRIVATE -O1 -fno-sanitize=null,alignment,pointer-overflow,object-size,vptr)
  endif()
  if(WARGAUGE_SANITIZED)
    target_compile_options(${target} PRIVATE -fsanitize-coverage=inline-8bit-counters,pc-table
      "-fsanitize-coverage-allowlist=${PROJECT_SOURCE_DIR}/tests/fuzz/guided.txt")
  endif()
endfunction()

# Compiles the sources as one file. Clang's analyser follows included sources only if that file has this name.
function(wargauge_compile_together target group sources)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${WARGAUGE_UNITY} UNITY_BUILD_MODE GROUP
    UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
  set_property(SOURCE ${sources} PROPERTY UNITY_GROUP "UnifiedSource_${group}")
endfunction()

# A folder is compiled as one file: that takes half the time, and lets a game's rules inline one another. With
# WARGAUGE_FEW_UNITS a whole library is. So two of its files cannot give one name to two things in one namespace,
# even in unnamed ones.
function(wargauge_group_by_folder target sources)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    if(WARGAUGE_FEW_UNITS)
      set(folder "${CMAKE_CURRENT_SOURCE_DIR}")
    endif()
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY "${PROJECT_SOURCE_DIR}")
    string(REPLACE "/" "_" group "${folder}")
    wargauge_compile_together(${target} ${group} "${source}")
  endforeach()
endfunction()

# Lane code is vectorised by hand. It needs its short loops unrolled, and its look-ups left as plain loads.
function(wargauge_tune_lane_code sources)
  foreach(source IN LISTS sources)
    file(STRINGS "${source}" is_lane_code REGEX "^#define HWY_TARGET_INCLUDE")
    if(is_lane_code)
      set_source_files_properties("${source}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
        COMPILE_OPTIONS "$<$<CONFIG:Release>:-O3>;-fno-tree-vectorize;-fno-tree-slp-vectorize")
      # Every 64-bit ARM has NEON. Highway 1.0, unless it is kept from asking the processor, would compile for AES too,
      # which a Raspberry Pi 4 lacks; and then GCC cannot put its vectors in a std::array.
      if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
        set_property(SOURCE "${source}" APPEND PROPERTY COMPILE_DEFINITIONS TOOLCHAIN_MISS_SYS_AUXV_H)
      endif()
      # Clang takes minutes to optimise its scalar form with sanitizers, so there the least is AVX2.
      if(WARGAUGE_SANITIZED AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
        set_property(SOURCE "${source}" APPEND PROPERTY COMPILE_OPTIONS -march=haswell -maes
          "-DHWY_DISABLED_TARGETS=(~(HWY_AVX3|HWY_AVX2))")
      endif()
    endif()
  endforeach()
endfunction()

# Other projects know the target as wargauge::NAME.
function(wargauge_publish target name)
  add_library(wargauge::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  set_property(GLOBAL APPEND PROPERTY WARGAUGE_TARGETS ${target})
endfunction()

# Makes the library wargauge_NAME from every .cpp file in and below the current folder, EXCEPT some, or ONLY some.
function(wargauge_library name)
  cmake_parse_arguments(PARSE_ARGV 1 given "" "" "EXCEPT;ONLY")
  if(given_ONLY)
    file(GLOB sources CONFIGURE_DEPENDS ${given_ONLY})
  else()
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  endif()
  if(given_EXCEPT)
    file(GLOB others ${given_EXCEPT})
    list(REMOVE_ITEM sources ${others})
  endif()
  add_library(wargauge_${name} STATIC ${sources})
  if(name MATCHES "^(report|workbench|cli)$")
    wargauge_publish(wargauge_${name} ${name})
  else()
    wargauge_publish(wargauge_${name} ${name}_library)
  endif()
  wargauge_configure(wargauge_${name})
  wargauge_group_by_folder(wargauge_${name} "${sources}")
  wargauge_tune_lane_code("${sources}")
endfunction()
