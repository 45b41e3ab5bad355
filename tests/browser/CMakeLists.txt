# The tests in real Chromium, one for each *.test.ts, and the browser client's own.
find_program(MUSTER_NODE node)
find_program(MUSTER_NPM npm)

# muster_npm_fixture(NAME FOLDER): installs a folder's packages before the tests that need them.
function(muster_npm_fixture name folder)
  add_test(NAME ${name}.install
    COMMAND bash -c "source \"$0\" && install_modules \"$1\""
            ${PROJECT_SOURCE_DIR}/tools/setup/common.sh ${folder})
  set_tests_properties(${name}.install PROPERTIES FIXTURES_SETUP ${name} TIMEOUT 600)
endfunction()

muster_npm_fixture(Browser ${CMAKE_CURRENT_SOURCE_DIR})
file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.test.ts)
foreach(file IN LISTS files)
  string(REPLACE ".test.ts" "" name Browser.${file})
  add_test(NAME ${name} COMMAND ${MUSTER_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/run.js ${file})
  set_tests_properties(${name} PROPERTIES FIXTURES_REQUIRED Browser TIMEOUT 400 COST 2
    ENVIRONMENT MUSTER_BIN_DIR=${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endforeach()

set_tests_properties(Browser.speed PROPERTIES PROCESSORS 2) # It measures time.

muster_npm_fixture(WebClient ${PROJECT_SOURCE_DIR}/clients/web)
add_test(NAME WebClient.units COMMAND ${MUSTER_NPM} test
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/clients/web)
set_tests_properties(WebClient.units PROPERTIES FIXTURES_REQUIRED WebClient TIMEOUT 300)
