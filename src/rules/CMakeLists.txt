muster_target(muster_rules LIBRARY . PCH muster_pch USES muster_base)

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
