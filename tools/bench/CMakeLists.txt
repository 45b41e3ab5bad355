set(generated ${PROJECT_BINARY_DIR}/generated)
set(code bare.pb.cc bare.pb.h bare.grpc.pb.cc bare.grpc.pb.h tape.pb.cc tape.pb.h)
list(TRANSFORM code PREPEND ${generated}/)
add_custom_command(
  OUTPUT ${code}
  COMMAND protobuf::protoc --cpp_out=${generated} --grpc_out=${generated}
          --plugin=protoc-gen-grpc=$<TARGET_FILE:gRPC::grpc_cpp_plugin> bare.proto
  COMMAND protobuf::protoc -I. -I${PROJECT_SOURCE_DIR}/proto --cpp_out=${generated} tape.proto
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  DEPENDS bare.proto tape.proto)
add_library(muster_bench_proto STATIC ${code})
target_link_libraries(muster_bench_proto PUBLIC muster_messages gRPC::grpc++)

muster_target(muster-bench PROGRAM . PCH muster_grpc_pch
  PRIVATE muster_sim muster_allocator muster_bench_proto RocksDB::rocksdb-shared)
add_dependencies(muster-bench musterd)

add_test(NAME Bench.smoke
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/smoke_test.sh $<TARGET_FILE:muster-bench>)
set_tests_properties(Bench.smoke PROPERTIES TIMEOUT 600)
