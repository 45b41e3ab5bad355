muster_target(muster PROGRAM .
  PRIVATE muster_grpc CLI11::CLI11 OpenSSL::Crypto PkgConfig::utf8proc PkgConfig::tomlplusplus
          absl::statusor absl::strings absl::str_format absl::time)
if(TARGET muster)
  target_include_directories(muster PRIVATE ${PROJECT_SOURCE_DIR}/clients)
endif()
