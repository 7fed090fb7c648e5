# CPack runs this before it packs. A .deb leaves the shared libraries to apt, and the archive brings its own.
if(CPACK_GENERATOR STREQUAL TGZ)
  execute_process(COMMAND "${CMAKE_CURRENT_LIST_DIR}/bring-libraries" "${CPACK_TEMPORARY_DIRECTORY}"
    COMMAND_ERROR_IS_FATAL ANY)
endif()
