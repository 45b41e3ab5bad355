find_package(GTest CONFIG REQUIRED)
find_package(rapidcheck CONFIG REQUIRED)
include(GoogleTest)

# Tests spend their time in the libraries, so optimising them would only slow the build.
add_compile_options(-O0)
include_directories(.)
add_compile_definitions(MUSTER_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                        MUSTER_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
muster_pch(muster_tests_pch tests.h GTest::gmock gRPC::grpc++)

# muster_test(FOLDER target...): the program FOLDER_test, from every file under FOLDER.
function(muster_test folder)
  muster_target(${folder}_test PROGRAM ${folder} PCH muster_tests_pch
    PRIVATE ${ARGN} GTest::gmock GTest::gtest_main)
  set_target_properties(${folder}_test PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  # The longest tests start first, so that no core is left idle at the end.
  string(COMPARE EQUAL ${folder} conformance slow)
  gtest_discover_tests(${folder}_test DISCOVERY_MODE PRE_TEST
                       PROPERTIES TIMEOUT ${MUSTER_TEST_SECONDS} COST ${slow})
endfunction()

# The linker keeps the first copy that it meets of each inline function. This has it meet the
# libraries' copies first, or they would all be calling the tests' unoptimised std::string.
add_library(muster_optimised INTERFACE)
foreach(library muster_base muster_ledger muster_rules)
  target_link_libraries(muster_optimised INTERFACE ${library})
  target_link_options(muster_optimised INTERFACE
    "LINKER:--push-state,--whole-archive,$<TARGET_FILE:${library}>,--pop-state")
endforeach()

muster_target(muster_support LIBRARY support PCH muster_tests_pch
  USES muster_optimised muster_store muster_formats GTest::gmock)

muster_test(layering)
muster_test(base muster_base muster_net muster_io muster_json)
muster_test(store muster_store RocksDB::rocksdb-shared)
muster_test(formats muster_formats)
add_subdirectory(ledger)
muster_test(ledger muster_ledger muster_store muster_toy RocksDB::rocksdb-shared)
muster_test(rules muster_support)
muster_test(properties muster_rules rapidcheck)
muster_test(conformance muster_support muster_sim muster_allocator)
muster_test(server muster_server muster_json muster_net muster_sim muster_support muster_allocator)
add_dependencies(server_test musterd)
muster_test(e2e muster_grpc absl::strings absl::time)
add_dependencies(e2e_test muster musterd muster-sim muster_extras)
add_test(NAME FailingDisk.real COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/e2e/hosting/full_disk_test.sh
                                       ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
set_tests_properties(FailingDisk.real PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77)
add_test(NAME Descriptors.few
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/e2e/hosting/few_descriptors_test.sh
                 ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
set_tests_properties(Descriptors.few PROPERTIES TIMEOUT 600)
add_test(NAME Api.guards COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/api/guards_test.sh)
set_tests_properties(Api.guards PROPERTIES TIMEOUT 600)
add_test(NAME Tidy.selection COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/tooling/tidy_test.sh)
add_subdirectory(browser)
