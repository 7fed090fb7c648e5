add_library(wargauge_compat INTERFACE)
target_include_directories(wargauge_compat INTERFACE "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>")
target_link_libraries(wargauge_compat INTERFACE wargauge_report wargauge_journal)
wargauge_publish(wargauge_compat compat)

# Code has moved between the libraries, so each of these public targets brings them all.
foreach(name io sim models analysis experiments)
  add_library(wargauge_public_${name} INTERFACE)
  target_link_libraries(wargauge_public_${name} INTERFACE wargauge_compat)
  wargauge_publish(wargauge_public_${name} ${name})
endforeach()
