#include "ledger/log/chain.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "muster/refusal.h"

namespace muster::ledger {

ChainedEntry::ChainedEntry(SharedBytes stored, absl::string_view chained)
    : bytes_(std::move(stored)) {
  chained.copy(hash_.data(), kHashBytes);
}

bool ChainedEntry::ParseInto(v1::Entry& entry) const {
  return entry.ParseFromArray(bytes_.view().data(), static_cast<int>(bytes_.size()));
}

v1::Entry ChainedEntry::Parse() const {
  v1::Entry entry;
  ParseInto(entry);
  return entry;
}

const std::string& ChainStart() {
  static const auto* const kZeros = new std::string(kHashBytes, '\0');
  return *kZeros;
}

std::string ChainHash(absl::string_view previous_hash, absl::string_view inner_hash) {
  return Sha256(absl::StrCat(previous_hash, inner_hash));
}

SharedBytes Encode(const v1::Entry& entry) {
  const size_t size = entry.ByteSizeLong();
  auto bytes = std::make_shared_for_overwrite<char[]>(size);
  entry.SerializeWithCachedSizesToArray(reinterpret_cast<uint8_t*>(bytes.get()));
  return {std::move(bytes), size};
}

absl::StatusOr<LogEntry> Decode(SharedBytes bytes, const std::string& previous_hash) {
  LogEntry log_entry;
  if (!log_entry.entry.ParseFromArray(bytes.view().data(), static_cast<int>(bytes.size()))) {
    return BrokenChain("its bytes are not an entry");
  }
  log_entry.inner_hash = Sha256(bytes.view());
  log_entry.hash = ChainHash(previous_hash, log_entry.inner_hash);
  log_entry.bytes = std::move(bytes);
  return log_entry;
}

absl::Status BrokenChain(absl::string_view fault) {
  return Refusal(absl::StatusCode::kDataLoss, "BROKEN_CHAIN", std::string(fault));
}

std::string Ref(int64_t number) { return absl::StrCat("#", number); }

absl::Time TimeOf(const google::protobuf::Timestamp& time) {
  return absl::FromUnixSeconds(time.seconds()) + absl::Nanoseconds(time.nanos());
}

std::optional<int64_t> NewTipOf(const v1::Record& record) {
  if (record.has_rewound()) return record.rewound().to();
  if (record.has_amended()) return record.amended().to();
  return std::nullopt;
}

}  // namespace muster::ledger
