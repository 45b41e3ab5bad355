muster_target(muster_rules LIBRARY . PCH muster_pch USES muster_base PRIVATE absl::cleanup PkgConfig::lua)

# Presets and each part's default settings.
file(GLOB_RECURSE defaults CONFIGURE_DEPENDS *.toml)
foreach(file IN LISTS defaults)
  cmake_path(GET file STEM name)
  muster_embed(muster_rules ${file} ${name})
endforeach()

# The comments on commands and their fields, which forms show as help.
set(proto_root ${PROJECT_SOURCE_DIR}/proto)
set(descriptors ${CMAKE_CURRENT_BINARY_DIR}/rule_descriptors.pb)
file(GLOB rule_protos CONFIGURE_DEPENDS ${proto_root}/muster/*/v1/*.proto)
add_custom_command(
  OUTPUT ${descriptors}
  COMMAND protobuf::protoc -I${proto_root} --include_source_info -o${descriptors} ${rule_protos}
  DEPENDS ${rule_protos})
muster_embed(muster_rules ${descriptors} rule_descriptors)

# The `Make` and `Visit` functions of those messages.
add_executable(muster-codegen ${PROJECT_SOURCE_DIR}/tools/codegen/main.cc)
target_link_libraries(muster-codegen PRIVATE protobuf::libprotobuf)
set_target_properties(muster-codegen PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
muster_warnings(muster-codegen)
list(TRANSFORM rule_protos REPLACE "^.*/(muster/[^/]*/v1/[^/]*)\\.proto$"
     "${PROJECT_BINARY_DIR}/generated/\\1.helpers.h" OUTPUT_VARIABLE helpers)
add_custom_command(
  OUTPUT ${helpers}
  COMMAND muster-codegen ${descriptors} ${PROJECT_BINARY_DIR}/generated
  DEPENDS muster-codegen ${descriptors})
target_sources(muster_rules PRIVATE ${helpers})
