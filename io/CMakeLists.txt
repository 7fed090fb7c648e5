wargauge_library(io)
target_link_libraries(wargauge_io PRIVATE
  Boost::headers Iconv::Iconv wargauge::libcsv wargauge::sqlite tomlplusplus::tomlplusplus ZLIB::ZLIB)
