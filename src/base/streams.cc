#include "base/streams.h"

#include <algorithm>
#include <utility>

#include "base/status.h"
#include "crypto/crypto.h"
#include "muster/refusal.h"

namespace muster {
namespace {

absl::Status ChangedWhileRead() {
  return Refuse("BAD_FILE", "the file changed while it was being read, or its disk failed");
}

}  // namespace

absl::StatusOr<std::string> Collect(absl::FunctionRef<absl::Status(ByteSink)> write) {
  std::string whole;
  RETURN_IF_ERROR(write([&](absl::string_view piece) {
    absl::StrAppend(&whole, piece);
    return absl::OkStatus();
  }));
  return whole;
}

absl::StatusOr<std::string> ReadRange(std::istream& file, ByteRange range) {
  std::string bytes(range.size, '\0');
  if (!file.seekg(range.offset).read(bytes.data(), range.size)) return ChangedWhileRead();
  return bytes;
}

absl::StatusOr<std::string> HashRange(std::istream& file, ByteRange range) {
  constexpr int64_t kBlockBytes = 1 << 20;
  Sha256Hasher hasher;
  for (int64_t done = 0; done < range.size; done += kBlockBytes) {
    const ByteRange block{range.offset + done, std::min(kBlockBytes, range.size - done)};
    ASSIGN_OR_RETURN(const std::string bytes, ReadRange(file, block));
    hasher.Add(bytes);
  }
  return hasher.Finish();
}

LazyFile LazyFileAt(std::shared_ptr<std::istream> file, ByteRange range, std::string sha256) {
  auto read = [file = std::move(file), range, sha256]() -> absl::StatusOr<std::string> {
    ASSIGN_OR_RETURN(std::string content, ReadRange(*file, range));
    if (Sha256(content) != sha256) return ChangedWhileRead();
    return content;
  };
  return {std::move(sha256), range.size, std::move(read)};
}

}  // namespace muster
