wargauge_library(io EXCEPT sqlite.cpp)
target_link_libraries(wargauge_io PRIVATE
  Boost::headers Iconv::Iconv wargauge::libcsv tomlplusplus::tomlplusplus ZLIB::ZLIB)

if(NOT WARGAUGE_PORTABLE)
  wargauge_library(sqlite ONLY sqlite.cpp)
  target_link_libraries(wargauge_sqlite PRIVATE wargauge::sqlite)
endif()
