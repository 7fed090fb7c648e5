cmake_minimum_required(VERSION 3.25)
project(ladder LANGUAGES CXX)

set(WARGAUGE_GIT "" CACHE STRING "A git URL to build wargauge from. If empty, an installed one is used.")
set(WARGAUGE_GIT_TAG main CACHE STRING "Its branch, tag or commit")

if(WARGAUGE_GIT)
  include(FetchContent)
  FetchContent_Declare(wargauge GIT_REPOSITORY "${WARGAUGE_GIT}" GIT_TAG "${WARGAUGE_GIT_TAG}")
  FetchContent_MakeAvailable(wargauge)
else()
  find_package(wargauge 1 REQUIRED)
endif()

add_executable(ladder ladder.cpp)
target_link_libraries(ladder PRIVATE wargauge::cli)
