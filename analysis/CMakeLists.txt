wargauge_library(analysis)
target_link_libraries(wargauge_analysis PUBLIC wargauge_sim wargauge_io PRIVATE Boost::headers Eigen3::Eigen)
# Eigen's vector code adds in an order that depends on the processor, which would show in effects.csv. Under another
# name, this copy is not mixed up with the one that fitting uses.
set_source_files_properties(sweep/surface.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_DEFINITIONS "EIGEN_DONT_VECTORIZE;Eigen=ScalarEigen")
