if(WARGAUGE_PORTABLE)
  wargauge_library(threads ONLY threads/serial.cpp)
else()
  wargauge_library(threads ONLY threads/tbb.cpp)
  target_link_libraries(wargauge_threads PRIVATE TBB::tbb)
endif()

wargauge_library(sim EXCEPT threads/*.cpp)
target_link_libraries(wargauge_sim PUBLIC wargauge_threads hwy::hwy Boost::headers)
