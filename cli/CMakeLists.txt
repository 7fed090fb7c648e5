file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(wargauge ${sources})
wargauge_configure(wargauge)
target_link_libraries(wargauge PRIVATE wargauge::experiments CLI11::CLI11 nlohmann_json::nlohmann_json PkgConfig::httplib)
set_target_properties(wargauge PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

include(../cmake/EmbedPages.cmake)
wargauge_embed_pages(wargauge)
