wargauge_library(analysis)
target_link_libraries(wargauge_analysis PUBLIC wargauge::sim wargauge::io PRIVATE Boost::headers Eigen3::Eigen
  TBB::tbb)
