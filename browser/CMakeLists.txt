add_executable(engine engine.cpp)
wargauge_configure(engine)
target_link_libraries(engine PRIVATE wargauge::workbench)
# Linking at -O2 would need a wasm-opt as new as Emscripten, which conda-forge's is not. The stack comes first in
# memory, so that its overflow stops the worker. The most memory is a guard: usual rules take a fifth of it.
target_link_options(engine PRIVATE -O1 --no-entry -Wl,--strip-all -Wl,--stack-first -sASSERTIONS=0 -sMODULARIZE -sENVIRONMENT=worker
  -sINCOMING_MODULE_JS_API=instantiateWasm -sDYNAMIC_EXECUTION=0
  -sSTACK_SIZE=2MB -sINITIAL_HEAP=8MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=256MB)

# The worker provides these, in place of the empty ones that the linker is shown.
file(CONFIGURE OUTPUT imports.js CONTENT "addToLibrary({ send_line() {}, send_share() {}, is_unwanted() {} });")
target_link_options(engine PRIVATE "--js-library=${CMAKE_CURRENT_BINARY_DIR}/imports.js")

set(web "${PROJECT_SOURCE_DIR}/web")
file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${web}/src/*" "${web}/bundling/*")
add_custom_command(OUTPUT "${PROJECT_BINARY_DIR}/wargauge.html" DEPENDS engine ${sources}
  WORKING_DIRECTORY "${PROJECT_BINARY_DIR}/report/web" VERBATIM
  COMMAND "${NODE_PROGRAM}" "${web}/bundling/one-file.js" "$<TARGET_FILE:engine>" "${PROJECT_BINARY_DIR}/wargauge.html"
    "${EMSCRIPTEN_ROOT_PATH}" "${WARGAUGE_SOURCES}")
add_custom_target(page DEPENDS "${PROJECT_BINARY_DIR}/wargauge.html")
