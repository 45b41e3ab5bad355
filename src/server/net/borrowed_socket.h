// A socket that gRPC owns.
#pragma once

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include <utility>

namespace muster::server {

// gRPC does not say when it closes one, and the number may then be given to any other file.
class BorrowedSocket {
 public:
  explicit BorrowedSocket(int descriptor) : descriptor_(descriptor), file_(FileIdOf(descriptor)) {}

  int descriptor() const { return descriptor_; }
  bool IsOpen() const { return FileIdOf(descriptor_) == file_; }

  // gRPC finds that the peer has gone, ends its calls and closes it.
  void Shutdown() const {
    if (!IsOpen()) return;
    // A copy cannot change files under us, but there may be no descriptor to spare for one.
    const int copy = fcntl(descriptor_, F_DUPFD_CLOEXEC, 0);
    const int socket = copy < 0 ? descriptor_ : copy;
    if (FileIdOf(socket) == file_) shutdown(socket, SHUT_RDWR);
    if (copy >= 0) close(copy);
  }

 private:
  using FileId = std::pair<dev_t, ino_t>;

  static FileId FileIdOf(int descriptor) {
    struct stat file{};
    return fstat(descriptor, &file) == 0 ? FileId(file.st_dev, file.st_ino) : FileId();
  }

  int descriptor_;
  FileId file_;
};

}  // namespace muster::server
