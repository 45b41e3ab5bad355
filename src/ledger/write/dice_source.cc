#include "ledger/write/dice_source.h"

#include <algorithm>

#include "absl/strings/str_replace.h"
#include "base/status.h"
#include "muster/refusal.h"
#include "text/english.h"
#include "text/labels.h"

namespace muster::ledger {
namespace {

constexpr char kServerDiceHint[] = "the same without --dice, and the server will roll";

Refusal Stop() { return {absl::StatusCode::kCancelled, "PREVIEW_STOPPED", "a preview stops here"}; }

// The present setting counts, even for an amendment of a time when it was otherwise.
v1::PhysicalDice PhysicalDiceOf(const Transaction& transaction) {
  return transaction.history().position()->settings().physical_dice();
}

void Repeat(const IndexedRoll& earlier, v1::Roll& roll) {
  *roll.mutable_faces() = earlier.roll->faces();
  roll.set_source(earlier.roll->source());
  roll.set_seeded_at(earlier.roll->seeded_at());
  roll.set_typed_by(earlier.roll->typed_by());
  roll.set_repeats(earlier.entry);
}

void DrawFromSeed(const Seeds& seeds, v1::Roll& roll) {
  const std::string& seed =
      roll.audience().everyone() ? seeds.for_public_rolls : seeds.for_private_rolls;
  for (const int face : FacesFor(seed, roll.label(), {roll.count(), roll.sides()})) {
    roll.add_faces(face);
  }
  roll.set_source(v1::ROLL_SOURCE_SERVER);
  roll.set_seeded_at(seeds.seeded_at);
}

// Whether the caller has a part in the roll.
bool IsOwnRoll(const v1::Actor& actor, const v1::Roll& roll, const Transaction& transaction) {
  const std::string& own = transaction.caller().member.seat();
  return !own.empty() && (roll.seat() == own || actor.seat() == own);
}

// A label is a path of words and ids.
std::string PurposeOf(const v1::Roll& roll) {
  return KeyInWords(absl::StrReplaceAll(roll.label(), {{" / ", ", "}}));
}

absl::Status CheckMayType(const Transaction& transaction) {
  const v1::PhysicalDice setting = PhysicalDiceOf(transaction);
  if (setting == v1::PHYSICAL_DICE_NEVER) {
    return Refuse("NO_TYPED_DICE", "this campaign takes no real dice ").TryTyping(kServerDiceHint);
  }
  if (setting != v1::PHYSICAL_DICE_ANYONE && !transaction.caller().is_referee()) {
    return Forbid("NO_TYPED_DICE", "only a referee may type in real dice ")
        .TryTyping(kServerDiceHint);
  }
  return absl::OkStatus();
}

}  // namespace

void TypedDice::Add(int64_t entry, const google::protobuf::RepeatedPtrField<v1::Roll>& rolls) {
  for (const v1::Roll& roll : rolls) {
    if (roll.source() != v1::ROLL_SOURCE_TYPED || roll.subject().empty()) continue;
    by_subject_.emplace(roll.subject(), IndexedRoll{entry, std::make_shared<v1::Roll>(roll)});
  }
}

std::optional<IndexedRoll> TypedDice::Find(const std::string& subject,
                                           std::optional<int64_t> entry) const {
  for (auto [next, end] = by_subject_.equal_range(subject); next != end; ++next) {
    if (entry.value_or(next->second.entry) == next->second.entry) return next->second;
  }
  return std::nullopt;
}

absl::StatusOr<DiceSource> DiceSource::Typed(
    const Transaction& transaction, Use use,
    const google::protobuf::RepeatedField<int32_t>& faces) {
  RETURN_IF_ERROR(CheckMayType(transaction));
  DiceSource dice_source(transaction, use);
  dice_source.typed_ = true;
  dice_source.faces_.all.assign(faces.begin(), faces.end());
  return dice_source;
}

absl::Status DiceSource::BeginCommand(int64_t replaced,
                                      const google::protobuf::RepeatedField<int32_t>& faces) {
  replaced_ = replaced;
  own_ = {{faces.begin(), faces.end()}};
  return faces.empty() ? absl::OkStatus() : CheckMayType(*transaction_);
}

// The server's dice go by the label, so that they are what play from the start would have had.
std::optional<IndexedRoll> DiceSource::EarlierFor(const Purpose& purpose,
                                                  const v1::Roll& roll) const {
  const std::optional<int64_t> entry =
      purpose.within_command ? std::optional(replaced_) : std::nullopt;
  if (std::optional<IndexedRoll> typed = kept_->Find(roll.subject(), entry)) return typed;
  return transaction_->history().FindRollFor(roll.label(),
                                             purpose.within_command ? "" : roll.subject());
}

absl::Status DiceSource::Roll(const v1::Actor& actor, const Purpose& purpose,
                              std::optional<IndexedRoll> earlier, v1::Roll& roll) {
  if (kept_ != nullptr && !roll.subject().empty()) {
    // No edit lets a playing referee swap a typed roll of their own for the server's.
    std::optional<IndexedRoll> own = EarlierFor(purpose, roll);
    if (own.has_value() || !IsOwnRoll(actor, roll, *transaction_)) earlier = std::move(own);
  }
  if (earlier.has_value() &&
      (earlier->roll->count() != roll.count() || earlier->roll->sides() != roll.sides())) {
    // An amendment that was blocked may have rolled these dice, and its next try must find them.
    earlier = transaction_->history().FindServerRoll(roll.label(), roll.count(), roll.sides());
  }
  // Too few faces for the rolls that the entry had would otherwise pass for a change to the first.
  const bool had_it = earlier.has_value() && earlier->entry == replaced_;
  if (!own_.empty() || (!own_.all.empty() && had_it && !has_revealed_))
    return TakeTyped(actor, earlier, own_, roll);
  if (use_ != Use::kCorrection || !earlier.has_value()) {
    if (typed_) return TakeTyped(actor, earlier, faces_, roll);
    RETURN_IF_ERROR(CheckLast("rolls the server's dice"));
    if (transaction_->preview()) {
      return transaction_->caller().viewer.Sees(roll.audience()) ? Stop().NextRoll(roll) : Stop();
    }
    has_revealed_ = true;
  }
  if (earlier.has_value()) {
    Repeat(*earlier, roll);
  } else {
    DrawFromSeed(transaction_->seeds(), roll);
  }
  return absl::OkStatus();
}

absl::Status DiceSource::TakeTyped(const v1::Actor& actor,
                                   const std::optional<IndexedRoll>& earlier, Faces& faces,
                                   v1::Roll& roll) const {
  const Caller& caller = transaction_->caller();
  if (!caller.viewer.Sees(roll.audience())) {
    return Forbid("SECRET_ROLL", "the command makes a roll that you may not see")
        .TryTyping(kServerDiceHint);
  }
  const bool interested = IsOwnRoll(actor, roll, *transaction_);
  if (interested && PhysicalDiceOf(*transaction_) != v1::PHYSICAL_DICE_ANYONE) {
    return Forbid("OWN_DICE", "a referee may not type in dice for the seat that they play")
        .TryTyping(kServerDiceHint);
  }

  const std::string dice = DiceName({roll.count(), roll.sides()});
  while (roll.faces_size() < roll.count()) {
    if (faces.empty()) {
      return Invalid("TOO_FEW_DICE", "too few dice: the next roll is ", dice, " for ",
                     PurposeOf(roll))
          .NextRoll(roll)
          .TryTyping("--dice with ", Count(roll.count() - roll.faces_size(), "more face"));
    }
    const int face = faces.all[faces.taken++];
    if (face < 1 || face > roll.sides()) {
      return Invalid("IMPOSSIBLE_DIE", "a D", roll.sides(), " cannot show ", face, " (",
                     PurposeOf(roll), ")")
          .Field("dice")
          .Try("a face from 1 to ", roll.sides());
    }
    roll.add_faces(face);
  }

  if (earlier.has_value() && std::ranges::equal(earlier->roll->faces(), roll.faces())) {
    Repeat(*earlier, roll);
    return absl::OkStatus();
  }
  if (earlier.has_value() && (!caller.is_referee() || interested)) {
    return Forbid("ALREADY_ROLLED", "the roll for ", PurposeOf(roll), " was made in ",
                  Ref(earlier->entry),
                  ", and only a referee with no part in it may type other faces")
        .TryTyping("the same without --dice, which keeps that roll");
  }
  roll.set_source(v1::ROLL_SOURCE_TYPED);
  roll.set_typed_by(caller.member.id());
  return absl::OkStatus();
}

absl::Status DiceSource::Reveal() {
  const bool knows = transaction_->caller().viewer.sees_everything;
  if ((typed_ || !own_.all.empty()) && !knows) {
    return Refuse("DICE_WITH_REVEAL", "real dice cannot go with a command that opens a secret")
        .TryTyping(kServerDiceHint);
  }
  RETURN_IF_ERROR(CheckLast("opens a secret"));
  if (transaction_->preview() && !(knows && (use_ == Use::kCorrection || typed_))) return Stop();
  has_revealed_ = has_revealed_ || !knows;
  return absl::OkStatus();
}

absl::Status DiceSource::CheckLast(absl::string_view action) const {
  if (use_ != Use::kEarlierCommand || transaction_->caller().viewer.sees_everything) {
    return absl::OkStatus();
  }
  return Refuse("NOT_LAST_IN_BATCH", "it ", action,
                ", which only the last command of a batch may do")
      .Try("ending the batch with this command, and sending the rest after it");
}

absl::Status DiceSource::Faces::CheckEmpty() const {
  if (empty()) return absl::OkStatus();
  return Invalid("TOO_MANY_DICE", "too many dice: ", all.size(), " typed, but ", taken, " rolled")
      .Field("dice")
      .TryTyping(taken == 0 ? "the same without --dice" : "--dice with fewer faces");
}

}  // namespace muster::ledger
