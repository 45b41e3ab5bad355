#include "ledger/campaigns/chain_reader.h"

#include <future>
#include <utility>

#include "base/status.h"
#include "crypto/crypto.h"

namespace muster::ledger {
namespace {

constexpr size_t kBytesHashedAtOnce = size_t{2} << 20;

// Adds entries to a chain, up to the first that is not its next link.
class ChainChecker {
 public:
  ChainChecker(int64_t after, std::string fingerprint)
      : next_(after + 1), fingerprint_(std::move(fingerprint)) {}

  void Add(std::vector<StoredEntry> stored) {
    for (StoredEntry& entry : stored) {
      if (chain_.fault.ok()) chain_.fault = Link(std::move(entry));
    }
  }

  ReadChain& chain() { return chain_; }

 private:
  absl::Status Link(StoredEntry entry) {
    if (entry.number != next_++) return absl::DataLossError("it is missing");
    fingerprint_ = ChainHash(fingerprint_, Sha256(entry.bytes.view()));
    chain_.hash_differs = fingerprint_ != entry.hash;
    if (chain_.hash_differs) return absl::DataLossError("its bytes do not match its hash");
    chain_.entries.emplace_back(std::move(entry.bytes), fingerprint_);
    return absl::OkStatus();
  }

  int64_t next_;
  std::string fingerprint_;
  ReadChain chain_;
};

}  // namespace

ReadChain ReadChainAfter(Store& store, const std::string& campaign, int64_t after,
                         const std::string& fingerprint,
                         absl::FunctionRef<absl::Status(size_t bytes)> progress) {
  ChainChecker checker(after, fingerprint);
  std::future<void> checking;
  std::vector<StoredEntry> unchecked;
  size_t bytes = 0;
  size_t bytes_checked = 0;
  const absl::Status read = store.ReadEntries(campaign, after, [&](StoredEntry stored) {
    bytes += stored.bytes.size();
    unchecked.push_back(std::move(stored));
    if (bytes < bytes_checked + kBytesHashedAtOnce) return absl::OkStatus();
    bytes_checked = bytes;
    if (checking.valid()) checking.get();
    RETURN_IF_ERROR(checker.chain().fault);
    checking =
        std::async(std::launch::async, &ChainChecker::Add, &checker, std::exchange(unchecked, {}));
    return progress(bytes);
  });
  if (checking.valid()) checking.get();
  checker.Add(std::move(unchecked));
  checker.chain().fault.Update(read);
  return std::move(checker.chain());
}

}  // namespace muster::ledger
