add_executable(play_in_memory play_in_memory.cpp)
target_link_libraries(play_in_memory PRIVATE wargauge::workbench)
