wargauge_library(experiments)
target_link_libraries(wargauge_experiments PUBLIC wargauge::models wargauge::analysis Threads::Threads)
target_compile_definitions(wargauge_experiments PRIVATE WARGAUGE_VERSION="${PROJECT_VERSION}")

# Only one file knows of MPI.
if(MPI_FOUND)
  set_source_files_properties(sweep/cluster.cpp PROPERTIES
    COMPILE_DEFINITIONS "WARGAUGE_HAS_MPI;${MPI_CXX_COMPILE_DEFINITIONS}"
    COMPILE_OPTIONS "$<$<BOOL:${MPI_CXX_INCLUDE_DIRS}>:-isystem$<JOIN:${MPI_CXX_INCLUDE_DIRS},;-isystem>>")
  target_link_libraries(wargauge_experiments INTERFACE $<LINK_ONLY:MPI::MPI_CXX>)
endif()
