cmake_minimum_required(VERSION 3.25)
project(released LANGUAGES CXX)

find_package(wargauge 1 REQUIRED)

add_executable(ladder ladder.cpp)
target_link_libraries(ladder PRIVATE wargauge::cli)

add_executable(trial trial.cpp)
target_link_libraries(trial PRIVATE wargauge::experiments)
