wargauge_library(experiments)
target_link_libraries(wargauge_experiments PUBLIC wargauge::models wargauge::analysis)
target_compile_definitions(wargauge_experiments PRIVATE WARGAUGE_VERSION="${PROJECT_VERSION}")
