// Limits what gRPC may hold of one connection's unfinished requests.
//
// gRPC 1.51 gathers a whole message or header, of any length, before it compares that with its own
// limits, and has no hook on the way. So the bytes are counted as it reads them from the socket.
#pragma once

#include <atomic>
#include <cstddef>
#include <memory>
#include <string>

#include "server/net/borrowed_socket.h"

namespace muster::server {

// Every method may be called from any thread.
class SocketMeter {
 public:
  // What a call may send before the server asks for its request.
  static constexpr int kWindowBytes = 4 << 10;

  // From now on, a read that takes the socket past its limit fails, and gRPC closes it.
  static std::shared_ptr<SocketMeter> Attach(const BorrowedSocket& socket);

  explicit SocketMeter(const BorrowedSocket& socket) : socket_(socket) {}

  // The connection has shown a live token, and shares that token's higher limit.
  void Trust(const std::string& token) { token_hash_ = std::hash<std::string>()(token) | 1U; }
  // gRPC has passed on or dropped this many bytes.
  void Release(size_t bytes);
  // Counts bytes that were just read. False if they must be refused.
  bool Admit(size_t bytes);

 private:
  size_t HeldForItsToken() const;

  const BorrowedSocket socket_;
  std::atomic<size_t> token_hash_ = 0;  // 0 until it is trusted.
  std::atomic<size_t> held_ = 0;
};

}  // namespace muster::server
