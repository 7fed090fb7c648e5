wargauge_library(sim)
target_link_libraries(wargauge_sim PUBLIC hwy::hwy Boost::headers PRIVATE TBB::tbb)
