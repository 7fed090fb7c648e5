# Bundles web/ and compiles its pages into `target`. The packages go in the build folder.
function(wargauge_embed_pages target)
  find_program(NODE_PROGRAM node REQUIRED)
  find_program(NPM_PROGRAM npm REQUIRED)
  set(web "${PROJECT_SOURCE_DIR}/web")
  set(work "${CMAKE_CURRENT_BINARY_DIR}/web")
  set(manifests "${web}/package.json" "${web}/package-lock.json" "${web}/.npmrc")
  file(MAKE_DIRECTORY "${work}")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${web}/src/*" "${web}/bundling/*")
  add_custom_command(OUTPUT "${work}/installed" DEPENDS ${manifests} WORKING_DIRECTORY "${work}" VERBATIM
    COMMAND "${CMAKE_COMMAND}" -E copy ${manifests} .
    COMMAND "${NPM_PROGRAM}" ci --omit=dev --loglevel=error --prefer-offline
    COMMAND "${CMAKE_COMMAND}" -E touch installed)
  add_custom_command(OUTPUT "${work}/web_pages.cpp" DEPENDS "${work}/installed" ${sources}
    WORKING_DIRECTORY "${work}" VERBATIM COMMAND "${NODE_PROGRAM}" "${web}/bundling/embedded.js" web_pages.cpp)
  target_sources(${target} PRIVATE "${work}/web_pages.cpp")
  set_property(SOURCE "${work}/web_pages.cpp" PROPERTY COMPILE_OPTIONS -Wno-overlength-strings -Wno-trigraphs)
endfunction()
