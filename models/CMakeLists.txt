include("${PROJECT_SOURCE_DIR}/cmake/EmbedRules.cmake")

wargauge_library(models)
wargauge_embed_rules(wargauge_models)
wargauge_embed_facts(wargauge_models battle/field/field.toml)
target_link_libraries(wargauge_models PUBLIC wargauge_sim wargauge_io wargauge::liblua PRIVATE Boost::headers)
# A script's campaign makes thousands of tiny calls into Lua's shared library.
target_compile_options(wargauge_models PRIVATE $<$<NOT:$<PLATFORM_ID:Emscripten>>:-fno-plt>)
