wargauge_library(report)
target_link_libraries(wargauge_report PUBLIC wargauge_experiments nlohmann_json::nlohmann_json)

include(../cmake/EmbedPages.cmake)
wargauge_embed_pages(wargauge_report)
