wargauge_library(cli)
target_link_libraries(wargauge_cli PUBLIC wargauge::experiments
  PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json wargauge::httplib)

include(../cmake/EmbedPages.cmake)
wargauge_embed_pages(wargauge_cli)

add_executable(wargauge main.cpp)
wargauge_configure(wargauge)
target_link_libraries(wargauge PRIVATE wargauge::cli)
set_target_properties(wargauge PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}"
  INSTALL_RPATH_USE_LINK_PATH ON)
