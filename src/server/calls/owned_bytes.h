// Gives gRPC a message without a copy.
#pragma once

#include <grpcpp/support/byte_buffer.h>
#include <grpcpp/support/slice.h>

#include <string>
#include <utility>

namespace muster::server {

// gRPC ends the process if it has no memory for a copy of its own.
inline grpc::ByteBuffer OwnedBytes(std::string bytes) {
  auto* owned = new std::string(std::move(bytes));
  const grpc::Slice slice(
      owned->data(), owned->size(), [](void* held) { delete static_cast<std::string*>(held); },
      owned);
  return {&slice, 1};
}

}  // namespace muster::server
