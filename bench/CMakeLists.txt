find_package(benchmark CONFIG REQUIRED)

add_executable(bench_parts parts.cpp)
target_link_libraries(bench_parts PRIVATE wargauge_reference benchmark::benchmark_main)

add_executable(bench_program program.cpp)
target_link_libraries(bench_program PRIVATE wargauge_reference fmt::fmt CLI11::CLI11)
target_compile_definitions(bench_program PRIVATE WARGAUGE_PROGRAM="$<TARGET_FILE:wargauge>")
add_dependencies(bench_program wargauge)

add_custom_target(benchmarks DEPENDS bench_parts bench_program)
