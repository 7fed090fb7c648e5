cmake_minimum_required(VERSION 3.25)
project(wargauge VERSION 0.1.0 LANGUAGES CXX)

option(WARGAUGE_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(WARGAUGE_MPI "Share sweeps between machines, if MPI is installed" ON)
option(WARGAUGE_WERROR "Treat warnings in the product's source as errors" OFF)

include(cmake/Dependencies.cmake)
include(cmake/Library.cmake)

add_subdirectory(io)
add_subdirectory(sim)
add_subdirectory(models)
add_subdirectory(analysis)
add_subdirectory(experiments)
add_subdirectory(cli)

if(WARGAUGE_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
