// Entries, and the hashes that chain them.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "crypto/crypto.h"
#include "muster/game.h"
#include "muster/shared_bytes.h"
#include "muster/v1/entry.pb.h"

namespace muster::ledger {

// An entry as a log keeps it.
class ChainedEntry {
 public:
  ChainedEntry(SharedBytes stored, absl::string_view chained);

  const SharedBytes& bytes() const { return bytes_; }
  std::string inner_hash() const { return Sha256(bytes_.view()); }
  std::string hash() const { return {hash_.begin(), hash_.end()}; }
  bool ParseInto(v1::Entry& entry) const;
  // For bytes that are known to parse.
  v1::Entry Parse() const;

 private:
  SharedBytes bytes_;
  std::array<char, kHashBytes> hash_{};
};

// An entry that has been parsed, to be written or shown.
struct LogEntry {
  v1::Entry entry;
  // The stored bytes and their hashes. Empty until its transaction is finished, and in a preview.
  SharedBytes bytes;
  std::string inner_hash;
  std::string hash;
  // For each event of a play entry, or just one for a record. Empty unless it is to be shown.
  std::vector<Description> descriptions;

  ChainedEntry Chained() const { return {bytes, hash}; }
};

using LogEntries = std::vector<std::shared_ptr<const LogEntry>>;

// The hash before the first entry.
const std::string& ChainStart();
std::string ChainHash(absl::string_view previous_hash, absl::string_view inner_hash);

SharedBytes Encode(const v1::Entry& entry);
// Parses stored bytes and links them to the chain. It gives no descriptions.
absl::StatusOr<LogEntry> Decode(SharedBytes bytes, const std::string& previous_hash);

// DATA_LOSS, for an entry that cannot be where it is.
absl::Status BrokenChain(absl::string_view fault);

// "#12".
std::string Ref(int64_t number);
absl::Time TimeOf(const google::protobuf::Timestamp& time);
inline absl::Time TimeOf(const v1::Entry& entry) { return TimeOf(entry.time()); }
// The play entry that a rewind or an amendment makes the tip.
std::optional<int64_t> NewTipOf(const v1::Record& record);

}  // namespace muster::ledger
