wargauge_library(cli EXCEPT main.cpp)
target_link_libraries(wargauge_cli PUBLIC wargauge_workbench wargauge_journal
  INTERFACE wargauge_compat PRIVATE CLI11::CLI11 wargauge::httplib)

add_executable(wargauge main.cpp)
wargauge_configure(wargauge)
target_link_libraries(wargauge PRIVATE wargauge::cli)
set_target_properties(wargauge PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}"
  INSTALL_RPATH_USE_LINK_PATH ON)
