option(MUSTER_FUZZ "Build muster-fuzz, which needs clang" OFF)

muster_target(muster_fuzz_readers LIBRARY readers USES muster_sim)
target_include_directories(muster_fuzz_readers PUBLIC ..)
target_compile_definitions(muster_fuzz_readers PRIVATE MUSTER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# The command line is a program and no library.
set(typed errors.cc config/logins_toml.cc net/login_link.cc
          verify/fingerprint_file.cc)
list(TRANSFORM typed PREPEND ${PROJECT_SOURCE_DIR}/clients/cli/)
target_sources(muster_fuzz_readers PRIVATE ${typed})
target_include_directories(muster_fuzz_readers PRIVATE ${PROJECT_SOURCE_DIR}/clients)
target_link_libraries(muster_fuzz_readers PRIVATE muster_net PkgConfig::tomlplusplus Boost::url)
set_source_files_properties(readers/command_line.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# The fuzzer has only the server's decoders: all of it, instrumented, would double the time to build.
# Every build looks for them, so that one cannot be moved unnoticed.
set(decoders admin/backup_file.cc calls/status.cc gateway/http.cc gateway/protocol.cc
             gateway/reply_json.cc gateway/trailers.cc limits/request_size.cc telemetry/logging.cc
             rules_check/example_lines.cc)
list(TRANSFORM decoders PREPEND ${PROJECT_SOURCE_DIR}/src/server/)
add_custom_target(muster_fuzzed_decoders SOURCES ${decoders})

if(MUSTER_FUZZ)
  muster_main(muster-fuzz fuzzer.cc muster_fuzz_readers)
  target_link_options(muster-fuzz PRIVATE -fsanitize=fuzzer)
  target_sources(muster_fuzz_readers PRIVATE ${decoders})
  target_link_libraries(muster_fuzz_readers PRIVATE muster_io muster_json gRPC::grpc++
                        spdlog::spdlog ZLIB::ZLIB)
else()
  find_package(GTest CONFIG REQUIRED)
  include(GoogleTest)
  target_link_libraries(muster_fuzz_readers PRIVATE muster_server)
  target_compile_options(muster_fuzz_readers PRIVATE -O0)
  # So that the compiler and clang-tidy read it in every build.
  add_library(muster_fuzzer OBJECT fuzzer.cc)
  target_link_libraries(muster_fuzzer PRIVATE muster_fuzz_readers)
  muster_main(fuzz_test seeds_test.cc "muster_fuzz_readers;muster_optimised;GTest::gtest_main")
  target_compile_options(fuzz_test PRIVATE -O0)
  set_target_properties(fuzz_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  gtest_discover_tests(fuzz_test DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT ${MUSTER_TEST_SECONDS})
endif()
