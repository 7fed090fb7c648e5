cmake_minimum_required(VERSION 3.25)
project(wargauge VERSION 1.0.0 LANGUAGES CXX
  DESCRIPTION "Monte Carlo balance simulator for tabletop wargame campaigns")

option(WARGAUGE_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(WARGAUGE_INSTALL "Make rules to install and to package" ${PROJECT_IS_TOP_LEVEL})
option(WARGAUGE_PORTABLE "Build just the libraries up to workbench/, on one thread: no oneTBB, SQLite, MPI or HTTP" OFF)
option(WARGAUGE_MPI "Share sweeps between machines, if MPI is installed" ON)
option(WARGAUGE_WERROR "Treat warnings in the product's source as errors" OFF)
option(WARGAUGE_UNITY "Compile each folder as one file" ON)
option(WARGAUGE_FEW_UNITS "Compile each library as one file: quicker from nothing, slower after an edit" OFF)
option(WARGAUGE_SANITIZED "Built by Clang with sanitizers: add the fuzzer, and leave out [release] tests" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Unoptimised, it is dozens of times slower" FORCE)
endif()

include(GNUInstallDirs)
include(cmake/Dependencies.cmake)
include(cmake/Library.cmake)

add_subdirectory(io)
add_subdirectory(sim)
add_subdirectory(models)
add_subdirectory(analysis)
add_subdirectory(experiments)
add_subdirectory(report)
add_subdirectory(workbench)

if(WARGAUGE_PORTABLE)
  add_subdirectory(tests/portable)
  return()
endif()

add_subdirectory(compat)
add_subdirectory(cli)

if(WARGAUGE_INSTALL)
  include(cmake/Install.cmake)
endif()

if(WARGAUGE_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
