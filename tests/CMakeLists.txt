find_package(Catch2 CONFIG REQUIRED)
find_path(RANDOM123_INCLUDE_DIR Random123/threefry.h REQUIRED)
include(Catch)

# The plain simulators that the tests and the benchmarks compare with.
add_library(wargauge_reference STATIC reference/plain_hott.cpp reference/plain_measures.cpp
  reference/plain_formulas.cpp reference/plain_recipe.cpp reference/plain_recipe_battles.cpp
  reference/plain_recipe_dice.cpp reference/plain_recipe_pairing.cpp reference/simulated_log.cpp)
target_link_libraries(wargauge_reference PUBLIC wargauge::experiments PRIVATE fmt::fmt)
target_compile_options(wargauge_reference PRIVATE $<$<CONFIG:Release>:-O3>)

file(GLOB_RECURSE tests CONFIGURE_DEPENDS *_test.cpp)
file(GLOB_RECURSE auditors CONFIGURE_DEPENDS auditor.cpp)
set(support support/shell.cpp support/support.cpp support/random_rules.cpp support/toy_system.cpp
  support/random_formulas.cpp support/random_recipe.cpp support/recipe_text.cpp release/recorded.cpp)
add_executable(wargauge_tests ${tests} ${auditors} ${support} support/allocations.cpp)
add_dependencies(wargauge_tests wargauge)
target_include_directories(wargauge_tests SYSTEM PRIVATE "${RANDOM123_INCLUDE_DIR}")
target_link_libraries(wargauge_tests PRIVATE wargauge_reference wargauge::cli fmt::fmt Boost::headers)
# Tests spend their time in the product's code, so theirs is built for a quick compile.
target_compile_options(wargauge_tests PRIVATE -O0 -g0)
if(WARGAUGE_FEW_UNITS)
  set(of_models ${tests} ${auditors})
  list(FILTER of_models INCLUDE REGEX "/tests/models/")
  wargauge_compile_together(wargauge_tests tests "${tests};${support}")
  wargauge_compile_together(wargauge_tests tests_models "${of_models}")
else()
  target_precompile_headers(wargauge_tests PRIVATE support/support.hpp <fmt/format.h> <fmt/ranges.h>)
endif()
target_compile_definitions(wargauge_tests PRIVATE WARGAUGE_PROGRAM="$<TARGET_FILE:wargauge>"
  WARGAUGE_SOURCE="${PROJECT_SOURCE_DIR}" WARGAUGE_BUILD="${PROJECT_BINARY_DIR}"
  $<$<BOOL:${MPI_FOUND}>:WARGAUGE_MPIRUN="${MPIEXEC_EXECUTABLE}">)
if(TARGET Catch2::Catch2WithMain)
  target_link_libraries(wargauge_tests PRIVATE Catch2::Catch2WithMain)
else()
  target_sources(wargauge_tests PRIVATE support/catch_main.cpp)
  set_property(SOURCE support/catch_main.cpp PROPERTY SKIP_PRECOMPILE_HEADERS ON)
  target_link_libraries(wargauge_tests PRIVATE Catch2::Catch2)
endif()
add_custom_target(tests DEPENDS wargauge_tests)

# A [release] test needs the optimised build: it caps memory, installs the build, or is slow without.
set(wanted "~[.]")
set(web_tests report story workbench editing keeping text jobs link answers server)
if(WARGAUGE_SANITIZED OR NOT CMAKE_BUILD_TYPE STREQUAL Release)
  string(APPEND wanted "~[release]")
  set(web_tests server)
endif()
catch_discover_tests(wargauge_tests TEST_SPEC "${wanted}" PROPERTIES TIMEOUT 900)

add_library(wargauge_parsers OBJECT fuzz/parsers.cpp)
target_link_libraries(wargauge_parsers PUBLIC wargauge::experiments)
target_compile_definitions(wargauge_parsers PRIVATE WARGAUGE_SOURCE="${PROJECT_SOURCE_DIR}")
if(WARGAUGE_SANITIZED)
  add_executable(wargauge_fuzzer)
  target_link_libraries(wargauge_fuzzer PRIVATE wargauge_parsers)
  target_link_options(wargauge_fuzzer PRIVATE -fsanitize=fuzzer)
  add_dependencies(tests wargauge_fuzzer)
  foreach(parser army dice facts formula goal log map recipe roster rules setting span table)
    add_test(NAME "fuzz: ${parser}" COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/fuzz/run" ${parser} -seed=1 -runs=300)
    set_tests_properties("fuzz: ${parser}" PROPERTIES ENVIRONMENT "WARGAUGE_FUZZER=$<TARGET_FILE:wargauge_fuzzer>")
  endforeach()
endif()

# These are built as another project would build them, or by Emscripten. This tells clang-tidy and editors how to read them.
add_library(wargauge_example OBJECT EXCLUDE_FROM_ALL ../examples/own-system/ladder.cpp release/1.0.0/programs/trial.cpp
  portable/play_in_memory.cpp ../browser/engine.cpp)
target_link_libraries(wargauge_example PRIVATE wargauge::cli)

# Every header of version 1.0.0 must still compile, those that forward from compat/ included.
file(STRINGS release/1.0.0/headers released_headers)
list(REMOVE_ITEM released_headers sim/lanes.hpp) # only lane code can include it
list(JOIN released_headers "\"\n#include \"" released_headers)
file(CONFIGURE OUTPUT released_headers.cpp CONTENT "#include \"${released_headers}\"\n")
add_library(wargauge_released_headers OBJECT "${CMAKE_CURRENT_BINARY_DIR}/released_headers.cpp")
target_link_libraries(wargauge_released_headers PRIVATE wargauge::cli)
target_compile_options(wargauge_released_headers PRIVATE -O0 -g0)
add_dependencies(tests wargauge_released_headers)

# The pages, in Chromium. They need `npm ci` in web/, which ./check does.
foreach(name ${web_tests})
  add_test(NAME "web: ${name}" COMMAND "${NODE_PROGRAM}" --test "${PROJECT_SOURCE_DIR}/web/tests/${name}.test.js")
  set_tests_properties("web: ${name}" PROPERTIES ENVIRONMENT "WARGAUGE=$<TARGET_FILE:wargauge>" TIMEOUT 900 PROCESSORS 2)
endforeach()

# An extra check, where the results of an independent simulator lie beside the checkout.
set(WARGAUGE_EXPECTED "${PROJECT_SOURCE_DIR}/../shared/yardstick/expected.csv" CACHE FILEPATH
  "A CSV file of settings,metric,estimate,std_error to match")
if(EXISTS "${WARGAUGE_EXPECTED}")
  add_test(NAME "results match the yardstick's" COMMAND wargauge_tests "[yardstick]")
  set_tests_properties("results match the yardstick's" PROPERTIES ENVIRONMENT "WARGAUGE_EXPECTED=${WARGAUGE_EXPECTED}")
endif()

# Likewise where two published sets of results do. They are other people's, so they are not in the checkout.
set(WARGAUGE_PUBLISHED "${PROJECT_SOURCE_DIR}/../shared/data" CACHE PATH
  "A folder with baseball_1987.csv and pudding_davidson_1970.csv")
if(EXISTS "${WARGAUGE_PUBLISHED}/baseball_1987.csv")
  add_test(NAME "fits match the published ones" COMMAND wargauge_tests "[published]")
  set_tests_properties("fits match the published ones" PROPERTIES ENVIRONMENT "WARGAUGE_PUBLISHED=${WARGAUGE_PUBLISHED}")
endif()
