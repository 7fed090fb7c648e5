# A sweep that keeps a journal needs SQLite and threads of its own, and may have MPI.
set(journal sweep/coordinator.cpp sweep/journal*.cpp sweep/point_threads.cpp sweep/sweep.cpp)

wargauge_library(experiments EXCEPT ${journal} sweep/cluster.cpp)
target_link_libraries(wargauge_experiments PUBLIC wargauge_models wargauge_analysis)
target_compile_definitions(wargauge_experiments PRIVATE WARGAUGE_VERSION="${PROJECT_VERSION}")

if(WARGAUGE_PORTABLE)
  return()
endif()

wargauge_library(cluster ONLY sweep/cluster.cpp)
target_link_libraries(wargauge_cluster PRIVATE wargauge_io)
if(MPI_FOUND)
  target_compile_definitions(wargauge_cluster PRIVATE WARGAUGE_HAS_MPI)
  target_link_libraries(wargauge_cluster PRIVATE MPI::MPI_CXX)
endif()

wargauge_library(journal ONLY ${journal})
target_link_libraries(wargauge_journal PUBLIC wargauge_experiments wargauge_sqlite wargauge_cluster Threads::Threads)
