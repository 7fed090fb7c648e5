set(CMAKE_CXX_EXTENSIONS OFF)

# The settings shared by all of the product's source.
function(wargauge_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PUBLIC "${PROJECT_SOURCE_DIR}")
  # Fused multiply-adds would make real results depend on the instruction set.
  target_compile_options(${target} PRIVATE -ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow -Wconversion
    -Wno-sign-conversion -Wno-missing-field-initializers $<$<BOOL:${WARGAUGE_WERROR}>:-Werror>)
  # GCC 12 sees overlapping copies inside std::string where there are none and, as it optimises, overlong ones.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict
    $<$<CONFIG:Release>:-Wno-array-bounds -Wno-stringop-overflow -Wno-stringop-overread>>)
  target_link_libraries(${target} PRIVATE fmt::fmt)
  # The linter does without these, and so still finds a missing #include.
  target_precompile_headers(${target} PRIVATE <algorithm> <chrono> <cmath> <filesystem> <functional> <map> <memory>
    <numeric> <optional> <set> <span> <string> <variant> <vector> <fmt/format.h> <fmt/ranges.h>)
endfunction()

# Lane code is vectorised by hand. It needs its short loops unrolled, and its look-ups left as plain loads.
function(wargauge_tune_lane_code sources)
  foreach(source IN LISTS sources)
    file(STRINGS "${source}" is_lane_code REGEX "^#define HWY_TARGET_INCLUDE")
    if(is_lane_code)
      set_property(SOURCE "${source}" PROPERTY COMPILE_OPTIONS
        $<$<CONFIG:Release>:-O3> -fno-tree-vectorize -fno-tree-slp-vectorize)
      set_property(SOURCE "${source}" PROPERTY SKIP_PRECOMPILE_HEADERS ON)
    endif()
  endforeach()
endfunction()

# Makes the library wargauge::NAME from every .cpp file in and below the current folder.
function(wargauge_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(wargauge_${name} STATIC ${sources})
  add_library(wargauge::${name} ALIAS wargauge_${name})
  wargauge_configure(wargauge_${name})
  wargauge_tune_lane_code("${sources}")
endfunction()
