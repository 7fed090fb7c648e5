find_package(benchmark CONFIG REQUIRED)

add_executable(bench_parts parts.cpp)
target_link_libraries(bench_parts PRIVATE wargauge_reference benchmark::benchmark_main)

add_library(bench_harness STATIC harness.cpp options.cpp rivals.cpp)
set_property(SOURCE options.cpp PROPERTY COMPILE_OPTIONS -O0)
target_link_libraries(bench_harness PUBLIC wargauge_reference fmt::fmt PRIVATE CLI11::CLI11)
target_compile_definitions(bench_harness PUBLIC
  WARGAUGE_PROGRAM="$<TARGET_FILE:wargauge>" WARGAUGE_SOURCE="${PROJECT_SOURCE_DIR}")
foreach(name program sweep maps lua recipe fit field tune exploit organiser growth rates)
  add_executable(bench_${name} ${name}.cpp)
  target_link_libraries(bench_${name} PRIVATE bench_harness)
  add_dependencies(bench_${name} wargauge)
endforeach()

add_custom_target(benchmarks DEPENDS bench_parts bench_program bench_sweep bench_maps bench_lua bench_recipe bench_fit
  bench_field bench_tune bench_exploit bench_organiser bench_growth bench_rates)
