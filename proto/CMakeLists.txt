set(generated ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})
file(GLOB_RECURSE protos CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.proto)

foreach(proto IN LISTS protos)
  string(REGEX REPLACE "\\.proto$" "" stem ${generated}/${proto})
  set(outputs ${stem}.pb.cc ${stem}.pb.h)
  set(flags --cpp_out=${generated})
  list(APPEND messages ${stem}.pb.cc)
  if(proto MATCHES "_service\\.proto$")
    list(APPEND outputs ${stem}.grpc.pb.cc ${stem}.grpc.pb.h)
    list(APPEND flags --grpc_out=${generated}
         --plugin=protoc-gen-grpc=$<TARGET_FILE:gRPC::grpc_cpp_plugin>)
    list(APPEND services ${stem}.grpc.pb.cc)
  endif()
  add_custom_command(
    OUTPUT ${outputs}
    COMMAND protobuf::protoc -I. ${flags} ${proto}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    DEPENDS ${proto})
endforeach()

add_library(muster_messages STATIC ${messages})
target_include_directories(muster_messages SYSTEM PUBLIC ${generated})
target_link_libraries(muster_messages PUBLIC protobuf::libprotobuf)
target_precompile_headers(muster_messages PRIVATE
  <google/protobuf/any.pb.h> <google/protobuf/generated_message_reflection.h>
  <google/protobuf/wire_format.h>)

# Every message, whether or not the program names it: an `Any` is unpacked by its type's name.
add_library(muster_proto INTERFACE)
target_link_libraries(muster_proto INTERFACE muster_messages)
target_link_options(muster_proto INTERFACE
  "LINKER:--push-state,--whole-archive,$<TARGET_FILE:muster_messages>,--pop-state")

add_library(muster_grpc STATIC ${services})
target_link_libraries(muster_grpc PUBLIC muster_proto gRPC::grpc++)
set_target_properties(muster_grpc PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
