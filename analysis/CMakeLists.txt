wargauge_library(analysis)
target_link_libraries(wargauge_analysis PUBLIC wargauge_sim wargauge_io PRIVATE Boost::headers Eigen3::Eigen)
