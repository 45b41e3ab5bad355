# It spends its time waiting for the server, so more optimisation would only slow the build.
add_compile_options(-O1)
muster_pch(muster_cli_pch common.h)

muster_target(muster PROGRAM . PCH muster_cli_pch
  PRIVATE muster_text muster_io muster_crypto muster_json muster_net gRPC::grpc++ CLI11::CLI11
          Boost::url PkgConfig::libcurl PkgConfig::utf8proc PkgConfig::tomlplusplus absl::cleanup
          absl::str_format absl::time OpenSSL::Crypto)
target_include_directories(muster PRIVATE ${PROJECT_SOURCE_DIR}/clients)
target_compile_definitions(muster PRIVATE MUSTER_VERSION="${PROJECT_VERSION}")

foreach(shell bash zsh fish)
  muster_embed(muster ${CMAKE_CURRENT_SOURCE_DIR}/completion/muster.${shell} muster.${shell})
endforeach()

# The only files that include CLI11, gRPC, Boost.URL and toml++, whose headers are slow to compile.
set_source_files_properties(args/parser.cc net/connection.cc net/credentials.cc net/login_link.cc
  config/logins_toml.cc
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# When optimising, g++ 12 sees an overlap in "literal" + std::string where there is none.
target_compile_options(muster PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
