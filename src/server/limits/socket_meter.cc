#include "server/limits/socket_meter.h"

#include <dlfcn.h>
#include <sys/socket.h>

#include <algorithm>
#include <cerrno>
#include <mutex>

#include "absl/container/flat_hash_map.h"
#include "server/limits/out_of_memory.h"
#include "server/limits/request_limits.h"

namespace muster::server {
namespace {

// A meter stays here after its socket is closed, until another takes the descriptor.
struct MeterTable {
  std::mutex mutex;
  absl::flat_hash_map<int, std::shared_ptr<SocketMeter>> by_descriptor;
};

// Never destroyed, since gRPC's threads may read until the process ends.
MeterTable& Meters() {
  static auto* const table = new MeterTable;
  return *table;
}

std::shared_ptr<SocketMeter> MeterAt(int descriptor) {
  const std::lock_guard lock(Meters().mutex);
  const auto found = Meters().by_descriptor.find(descriptor);
  return found == Meters().by_descriptor.end() ? nullptr : found->second;
}

}  // namespace

std::shared_ptr<SocketMeter> SocketMeter::Attach(const BorrowedSocket& socket) {
  const std::lock_guard lock(Meters().mutex);
  return Meters().by_descriptor[socket.descriptor()] = std::make_shared<SocketMeter>(socket);
}

void SocketMeter::Release(size_t bytes) {
  size_t held = held_;
  while (!held_.compare_exchange_weak(held, held - std::min(held, bytes))) continue;
}

size_t SocketMeter::HeldForItsToken() const {
  size_t held = 0;
  const std::lock_guard lock(Meters().mutex);
  for (const auto& [descriptor, meter] : Meters().by_descriptor) {
    if (meter->token_hash_ == token_hash_ && meter->held_ > 0 && meter->socket_.IsOpen()) {
      held += meter->held_;
    }
  }
  return held;
}

bool SocketMeter::Admit(size_t bytes) {
  constexpr size_t kBytesBetweenChecks = size_t{256} << 10;
  constexpr size_t kSpareBytes = size_t{32} << 20;
  const size_t held = held_ += bytes;
  bool fits = held <= (token_hash_ != 0 ? limits::kArrivingBytes : limits::kAnonymousArrivingBytes);
  if (fits && held / kBytesBetweenChecks != (held - bytes) / kBytesBetweenChecks) {
    fits = HeldForItsToken() <= limits::kArrivingBytes && CheckFreeMemory(kSpareBytes).ok();
  }
  // The descriptor may by now be another socket's.
  return fits || !socket_.IsOpen();
}

}  // namespace muster::server

// gRPC reads sockets with this function, and the program's definition comes before the C library's.
extern "C" ssize_t recvmsg(int descriptor, msghdr* message, int flags) {
  static const auto next = reinterpret_cast<decltype(&recvmsg)>(dlsym(RTLD_NEXT, "recvmsg"));
  const ssize_t bytes = next(descriptor, message, flags);
  if (bytes <= 0) return bytes;
  const auto meter = muster::server::MeterAt(descriptor);
  if (meter == nullptr || meter->Admit(bytes)) return bytes;
  errno = ECONNRESET;
  return -1;
}
