# The ledger knows no game, so its tests bring one of their own.
set(toy ${PROJECT_BINARY_DIR}/generated/toy)
add_custom_command(
  OUTPUT ${toy}.pb.cc ${toy}.pb.h
  COMMAND protobuf::protoc --cpp_out=${PROJECT_BINARY_DIR}/generated toy.proto
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  DEPENDS toy.proto)
add_library(muster_toy STATIC ${toy}.pb.cc)
target_link_libraries(muster_toy PUBLIC muster_messages)
