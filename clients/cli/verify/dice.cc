#include "cli/verify/dice.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "cli/output/text.h"
#include "cli/verify/known_fingerprints.h"
#include "crypto/crypto.h"

namespace muster::cli {
namespace {

constexpr int kByteValues = 256;

// The bytes of HMAC-SHA256(seed, label) in order, then those of the HMAC of that block, and so on.
// A byte that would favour the low faces is skipped. It shares no code with the server's FacesFor,
// so that it is an independent check.
std::vector<int32_t> FacesFromSeed(const std::string& seed, const v1::Roll& roll) {
  std::vector<int32_t> faces;
  std::string block = roll.label();
  while (std::ssize(faces) < roll.count()) {
    block = HmacSha256(seed, block);
    for (const unsigned char byte : block) {
      if (byte / roll.sides() < kByteValues / roll.sides())
        faces.push_back(byte % roll.sides() + 1);
    }
  }
  faces.resize(roll.count());
  return faces;
}

class DiceChecker {
 public:
  DiceVerdict Run(const Repeated<v1::ShownEntry>& log, const v1::Head& head) {
    for (const v1::ShownEntry& entry : log) CollectSeeds(entry);
    for (const v1::ShownEntry& entry : log) {
      CheckChain(entry);
      if (entry.record().has_seeded()) in_force_ = entry.number();
      for (const v1::Roll& roll : entry.rolls()) CheckRoll(entry.number(), roll);
    }
    if (head_.hash() != head.hash()) Fault(head.number(), "the log shown does not lead to it");
    return verdict_;
  }

 private:
  // The `Seeded` record's number, and whether the seed is for private rolls.
  using SeedId = std::pair<int64_t, bool>;

  void Fault(int64_t entry, const std::string& sentence) {
    verdict_.faults.push_back(absl::StrCat(Numbered(entry), ": ", sentence));
  }

  void CollectSeeds(const v1::ShownEntry& entry) {
    const v1::Record& record = entry.record();
    for (const v1::RevealedSeed& revealed :
         record.has_closed() ? record.closed().revealed() : record.seeded().revealed()) {
      const SeedId id(revealed.seeded_at(), revealed.for_private_rolls());
      if (promised_[id] != Sha256(revealed.seed())) {
        Fault(entry.number(), "it reveals a seed that is not the one promised at " +
                                  Numbered(revealed.seeded_at()));
      } else if (seeds_.emplace(id, revealed.seed()).second) {
        ++verdict_.seeds;
      }
    }
    if (record.has_seeded()) {
      promised_[{entry.number(), false}] = record.seeded().public_seed_hash();
      promised_[{entry.number(), true}] = record.seeded().private_seed_hash();
    }
  }

  // With its stored bytes, what is shown of an entry can be checked against the fingerprint as
  // well.
  void CheckChain(const v1::ShownEntry& entry) {
    head_ = Extended(head_, entry.inner_hash());
    if (head_.hash() != entry.hash() || head_.number() != entry.number()) {
      Fault(entry.number(), "it does not follow from the entry before it");
      head_ = HeadAt(entry);
    }
    if (entry.stored().empty()) return;
    v1::Entry stored;
    const auto same = [](const auto& a, const auto& b) {
      return a.SerializeAsString() == b.SerializeAsString();
    };
    if (Sha256(entry.stored()) != entry.inner_hash() || !stored.ParseFromString(entry.stored()) ||
        !same(stored.record(), entry.record()) ||
        !std::equal(entry.rolls().begin(), entry.rolls().end(), stored.play().rolls().begin(),
                    stored.play().rolls().end(), same)) {
      Fault(entry.number(), "what is shown of it is not what its hash stands for");
    }
  }

  void CheckRoll(int64_t entry, const v1::Roll& roll) {
    if (roll.source() != v1::ROLL_SOURCE_SERVER) {
      ++verdict_.typed;
      return;
    }
    // Otherwise a server could pick, among its seeds, the one that rolls best.
    const bool is_new = rolled_.emplace(roll.label(), roll.seeded_at()).second;
    if (is_new && roll.seeded_at() != in_force_) {
      return Fault(entry, RollTitle(roll) + " does not use the seed that was then in force");
    }
    if (roll.sides() < 1 || roll.sides() > kByteValues || roll.faces_size() != roll.count()) {
      return Fault(entry, RollTitle(roll) + " is not a possible roll");
    }
    const auto seed = seeds_.find({roll.seeded_at(), !roll.audience().everyone()});
    if (seed == seeds_.end()) {
      ++verdict_.sealed;
      return;
    }
    const std::vector<int32_t> faces = FacesFromSeed(seed->second, roll);
    if (!std::equal(faces.begin(), faces.end(), roll.faces().begin())) {
      return Fault(entry, absl::StrCat(RollTitle(roll), " shows ", absl::StrJoin(roll.faces(), " "),
                                       ", but its seed gives ", absl::StrJoin(faces, " ")));
    }
    ++verdict_.verified;
  }

  std::map<SeedId, std::string> promised_;
  std::map<SeedId, std::string> seeds_;
  std::set<std::pair<std::string, int64_t>> rolled_;  // Each label, with the seed that it used.
  int64_t in_force_ = 0;
  v1::Head head_ = ChainOrigin();
  DiceVerdict verdict_;
};

}  // namespace

DiceVerdict CheckDice(const Repeated<v1::ShownEntry>& log, const v1::Head& head) {
  return DiceChecker().Run(log, head);
}

}  // namespace muster::cli
