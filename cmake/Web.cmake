# The browser client, as the library muster_web_files, which defines gateway::BuiltInFiles().

set(MUSTER_WEB_PREBUILT "" CACHE PATH
    "Embed whatever this folder holds, instead of building clients/web with npm")

set(web_source ${PROJECT_SOURCE_DIR}/clients/web)
set(web_folder ${PROJECT_BINARY_DIR}/web)
set(web_code ${PROJECT_BINARY_DIR}/generated/web_files.cc)
set(web_embed ${CMAKE_COMMAND} -DOUTPUT=${web_code})
set(web_script ${PROJECT_SOURCE_DIR}/cmake/EmbedFolder.cmake)

if(MUSTER_WEB_PREBUILT)
  # Looked at on every build. The script leaves its output alone if nothing has changed.
  add_custom_target(muster_web
    COMMAND ${web_embed} -DFOLDER=${MUSTER_WEB_PREBUILT} -P ${web_script}
    BYPRODUCTS ${web_code})
else()
  find_program(MUSTER_NPM npm REQUIRED)
  set(web_installed ${web_source}/node_modules/.package-lock.json)
  add_custom_command(
    OUTPUT ${web_installed}
    COMMAND ${MUSTER_NPM} ci --ignore-scripts --no-audit --no-fund --loglevel=error
    WORKING_DIRECTORY ${web_source}
    DEPENDS ${web_source}/package-lock.json
    COMMENT "Installing the browser client's packages")

  file(GLOB web_inputs CONFIGURE_DEPENDS LIST_DIRECTORIES false ${web_source}/*)
  file(GLOB_RECURSE web_tree CONFIGURE_DEPENDS
       ${web_source}/src/* ${web_source}/public/* ${web_source}/scripts/*
       ${PROJECT_SOURCE_DIR}/proto/*.proto)
  add_custom_command(
    OUTPUT ${web_code}
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${web_folder}
    COMMAND ${CMAKE_COMMAND} -E env MUSTER_WEB_OUT=${web_folder} ${MUSTER_NPM} run --silent build
    COMMAND ${web_embed} -DFOLDER=${web_folder} -P ${web_script}
    WORKING_DIRECTORY ${web_source}
    DEPENDS ${web_installed} ${web_inputs} ${web_tree} ${web_script}
    COMMENT "Building the browser client")
endif()

add_library(muster_web_files STATIC ${web_code})
target_include_directories(muster_web_files PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(muster_web_files PRIVATE absl::strings)
