#include "ledger/audit/auditor.h"

#include <algorithm>
#include <exception>
#include <new>

#include "crypto/crypto.h"
#include "google/protobuf/util/message_differencer.h"
#include "ledger/read/compare.h"
#include "muster/refusal.h"
#include "text/english.h"

namespace muster::ledger {
namespace {

// One fault tends to bring many, and the first ones are those worth reading.
constexpr size_t kMostFaults = 100;

struct CheckInfo {
  const char* id;
  const char* claim;
};

// In the order of `Check`.
constexpr std::array<CheckInfo, 7> kChecks = {{
    {"chain", "every entry is there, unchanged, and chained to the one before"},
    {"postings", "each event's postings are public and sum to zero"},
    {"balances", "no reserve, army or CP total ever went below zero"},
    {"dice", "no label repeats on a timeline, and the server's faces come from its seeds"},
    {"files", "every attached file is there and unchanged"},
    {"replay", "the entries replay, and to the state that is being served"},
    {"game", "the books agree with the game"},
}};

Check CheckThatFails(const std::string& reason) {
  if (reason == "BROKEN_CHAIN") return Check::kChain;
  if (reason == "UNBALANCED" || reason == "SECRET_POSTING") return Check::kPostings;
  if (reason == "BELOW_ZERO") return Check::kBalances;
  return reason == "IMPOSSIBLE_DIE" ? Check::kDice : Check::kReplay;
}

std::string RollName(const v1::Roll& roll) {
  return roll.audience().everyone() ? "the roll for " + roll.label() : "a private roll";
}

Context AuditContext(const Position& position, const v1::Entry& entry) {
  return position.ContextFor(TimeOf(entry), entry.actor(), {.sees_everything = true});
}

}  // namespace

void Auditor::AddFault(Check check, int64_t entry, const std::string& sentence,
                       const std::string& account) {
  if (faults_.size() == kMostFaults) return;
  v1::Fault& fault = faults_.emplace_back();
  fault.set_check(kChecks[static_cast<size_t>(check)].id);
  fault.set_entry(entry);
  fault.set_account(account);
  fault.set_sentence(sentence);
}

void Auditor::Missing(int64_t first, int64_t last) {
  AddFault(Check::kChain, first,
           first == last ? "it is missing" : "it is missing, as is every entry up to " + Ref(last));
  number_ = last;
  stuck_ = true;
}

void Auditor::Read(const SharedBytes& bytes) {
  ++number_;
  CountChecked(Check::kChain);
  if (stuck_) return;
  absl::StatusOr<LogEntry> log_entry = Decode(bytes, hash_);
  if (!log_entry.ok()) {
    AddFault(Check::kChain, number_, std::string(log_entry.status().message()));
    stuck_ = true;
    return;
  }
  hash_ = log_entry->hash;
  try {
    Replay(*log_entry);
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception&) {
    // The rules trust their own events, and a forged one may name what was never there.
    AddFault(Check::kReplay, number_, "it holds an event that makes no sense in its game");
    stuck_ = true;
  }
}

void Auditor::Replay(const LogEntry& log_entry) {
  const v1::Entry& entry = log_entry.entry;
  if (history_.log().CheckNext(entry).ok()) CheckLabels(entry);
  const absl::Status replayed = replayer_.Replay(
      log_entry,
      [&](const auto& event, const Position& before) { CheckEvent(event, before, entry); });
  if (!replayed.ok()) {
    const v1::Refusal detail = DetailOf(replayed);
    AddFault(CheckThatFails(detail.reason()), number_, detail.sentence(), detail.field());
    stuck_ = true;
    return;
  }
  CountChecked(Check::kReplay);
  for (const auto& seed : entry.record().seeded().revealed()) CheckRevealed(entry, seed);
  for (const auto& seed : entry.record().closed().revealed()) CheckRevealed(entry, seed);
  if (!entry.has_play()) return;

  // A discrepancy lasts until it is corrected, but is reported only for the entry that caused it.
  CountChecked(Check::kGame);
  const Position& position = *history_.position();
  const auto known = std::exchange(discrepancies_, {});
  for (const auto& [account, sentence] :
       position.game().AuditState(AuditContext(position, entry))) {
    if (!known.contains({account, sentence})) AddFault(Check::kGame, number_, sentence, account);
    discrepancies_.insert({account, sentence});
  }
}

void Auditor::CheckEvent(const v1::PlayEvent& event, const Position& position,
                         const v1::Entry& entry) {
  CountChecked(Check::kPostings, event.postings_size());
  CountChecked(Check::kBalances, std::ranges::count_if(event.postings(), IsHolding<v1::Posting>));
  if (!position.started()) return;
  for (const auto& [account, sentence] :
       position.game().AuditEvent(event, AuditContext(position, entry))) {
    AddFault(Check::kGame, number_, sentence, account);
  }
}

// Called before the entry joins the history, so that the history has the same rolls as it had when
// the entry was decided.
void Auditor::CheckLabels(const v1::Entry& entry) {
  const std::vector<int64_t>& seedings = history_.records().seedings();
  // The first entry is written together with the first seeds, which follow it.
  const int64_t seeded_at = seedings.empty() ? 2 : seedings.back();
  std::set<std::string> labels;
  for (const v1::Roll& roll : entry.play().rolls()) {
    if (roll.audience().everyone()) CountChecked(Check::kDice);
    const auto fault = [&](const std::string& what) {
      AddFault(Check::kDice, number_, absl::StrCat(RollName(roll), " ", what));
    };
    const std::optional<IndexedRoll> earlier = history_.FindRoll(roll.label());
    // An amendment may have moved the label's typed dice to another, along with their subject.
    const std::optional<IndexedRoll> drawn =
        roll.subject().empty() ? earlier : history_.FindRollFor(roll.label(), "");
    const auto has_its_dice = [&](const std::optional<IndexedRoll>& other) {
      return other.has_value() && other->roll->count() == roll.count() &&
             other->roll->sides() == roll.sides();
    };
    const auto has_its_faces = [&](const std::optional<IndexedRoll>& other) {
      return has_its_dice(other) && std::ranges::equal(other->roll->faces(), roll.faces());
    };
    if (!labels.insert(roll.label()).second ||
        (earlier.has_value() && history_.log().IsActive(earlier->entry))) {
      fault("is made twice on one timeline");
    } else if (roll.repeats() != 0) {
      const bool moved = roll.source() == v1::ROLL_SOURCE_TYPED && !roll.subject().empty();
      if (!moved && !has_its_faces(earlier) && !has_its_faces(drawn) &&
          !has_its_faces(history_.FindServerRoll(roll.label(), roll.count(), roll.sides()))) {
        fault("is not the one that it claims to repeat");
      }
    } else if (roll.source() != v1::ROLL_SOURCE_TYPED) {
      if (has_its_dice(drawn)) fault("was made in " + Ref(drawn->entry) + " and is made afresh");
      if (roll.seeded_at() != seeded_at) fault("does not use the seed that was in force");
    }
  }
}

// After the last entry, since any file may have been withdrawn by a later one.
void Auditor::CheckFiles() {
  const Log& log = history_.log();
  std::map<std::string, int64_t> sizes;  // By hash; -1 for a file that is not there.
  for (const auto& [ref, file] : log.attachments().files()) {
    if (file.withdrawn_in != 0) continue;
    if (file.is_public) CountChecked(Check::kFiles);
    const auto [size, is_new] = sizes.try_emplace(file.sha256, -1);
    if (is_new) {
      const std::optional<std::string> content = read_blob_(BlobKind::kAttachment, file.sha256);
      if (content.has_value()) size->second = std::ssize(*content);
    }
    const int64_t claimed = log[ref.entry].Parse().attachments(ref.position - 1).size();
    if (size->second < 0 || size->second != claimed) {
      AddFault(Check::kFiles, ref.entry, "a file that came with it is missing or has changed");
    }
  }
}

void Auditor::CheckRevealed(const v1::Entry& entry, const v1::RevealedSeed& revealed) {
  const Log& log = history_.log();
  const v1::Seeded seeded =
      log.Has(revealed.seeded_at()) ? log.SeededAt(revealed.seeded_at()) : v1::Seeded();
  const std::string& published =
      revealed.for_private_rolls() ? seeded.private_seed_hash() : seeded.public_seed_hash();
  if (Sha256(revealed.seed()) == published) {
    seeds_[{revealed.seeded_at(), revealed.for_private_rolls()}] = revealed.seed();
  } else {
    AddFault(Check::kDice, entry.number(), "it reveals a seed whose hash was never published");
  }
}

void Auditor::CollectHeldSeeds() {
  const std::vector<int64_t>& seedings = history_.records().seedings();
  if (seedings.empty()) AddFault(Check::kDice, number_, "the campaign has no dice seeds");
  for (const int64_t seeded_at : seedings) {
    const v1::Seeded seeded = history_.log().SeededAt(seeded_at);
    for (const bool is_private : {false, true}) {
      const std::optional<std::string> seed = read_blob_(
          BlobKind::kSeed, is_private ? seeded.private_seed_hash() : seeded.public_seed_hash());
      if (seed.has_value()) {
        seeds_[{seeded_at, is_private}] = *seed;
      } else {
        AddFault(Check::kDice, seeded_at, "a seed that it published is missing or has changed");
      }
    }
  }
}

// A fork does not hold the seeds of its original, so it can check only those that were revealed.
void Auditor::CheckFaces() {
  const Log& log = history_.log();
  for (int64_t number = 1; number <= log.head(); ++number) {
    if (!log.row(number).has_public_roll && !log.row(number).has_private_roll) continue;
    const v1::Entry entry = log[number].Parse();
    for (const v1::Roll& roll : entry.play().rolls()) {
      if (roll.source() == v1::ROLL_SOURCE_TYPED || roll.repeats() != 0) continue;
      const auto seed = seeds_.find({roll.seeded_at(), !roll.audience().everyone()});
      if (seed == seeds_.end()) continue;
      if (!std::ranges::equal(FacesFor(seed->second, roll.label(), {roll.count(), roll.sides()}),
                              roll.faces())) {
        AddFault(Check::kDice, number, RollName(roll) + " is not what its seed gives");
      }
    }
  }
}

void Auditor::CompareWithLive(const Position& live) {
  if (stuck_) return;
  using google::protobuf::util::MessageDifferencer;
  const Position& replayed = *history_.position();
  const LedgerState& ours = replayed.ledger_state();
  const LedgerState& theirs = live.ledger_state();
  for (const auto& change : CompareBooks(ours.books, theirs.books)) {
    AddFault(Check::kReplay, number_,
             absl::StrCat("the log gives ", Grouped(change.before()), ", but the server shows ",
                          Grouped(change.after())),
             change.account());
  }
  if (replayed.entry() != live.entry() || ours.turn != theirs.turn ||
      replayed.ending() != live.ending() || ours.ended.has_value() != theirs.ended.has_value() ||
      !MessageDifferencer::Equals(replayed.settings(), live.settings()) ||
      !replayed.game().Equals(live.game())) {
    AddFault(Check::kReplay, number_, "the log replays to another game than the server shows");
  }
}

v1::AuditReport Auditor::Finish(const v1::Head& head) {
  if (!stuck_) {
    const auto in_chain = [](const v1::Fault& fault) { return fault.check() == kChecks[0].id; };
    if (hash_ != head.hash() && std::ranges::none_of(faults_, in_chain)) {
      AddFault(Check::kChain, number_, "the entries up to it do not give the fingerprint");
    }
    CheckFiles();
    CollectHeldSeeds();
  }
  CheckFaces();

  v1::AuditReport report;
  *report.mutable_head() = head;
  for (size_t i = 0; i < kChecks.size(); ++i) {
    v1::AuditCheck& check = *report.add_checks();
    check.set_id(kChecks[i].id);
    check.set_claim(kChecks[i].claim);
    check.set_checked(counts_[i]);
  }
  std::ranges::stable_sort(faults_, {}, &v1::Fault::entry);
  report.mutable_faults()->Add(faults_.begin(), faults_.end());
  return report;
}

}  // namespace muster::ledger
