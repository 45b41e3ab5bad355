#include "sim/checks/amendments.h"

#include <algorithm>
#include <span>

#include "base/status.h"
#include "sim/checks/failure.h"
#include "sim/checks/invariants.h"
#include "sim/checks/twin.h"
#include "sim/players/random_edits.h"

namespace muster::sim {
namespace {

constexpr int64_t kDeepestAmendment = 40;

using ShownEntries = std::vector<v1::ShownEntry>;

enum class Way { kSame, kChange, kDrop, kDice, kInsert };

bool IsTyped(const v1::Roll& roll) { return roll.source() == v1::ROLL_SOURCE_TYPED; }

// Typed dice that have a subject go by that, and all others by their label.
bool IsSameRoll(const v1::Roll& old, const v1::Roll& roll) {
  if (old.count() != roll.count() || old.sides() != roll.sides()) return false;
  if (roll.subject().empty() || !(IsTyped(old) || IsTyped(roll)))
    return old.label() == roll.label();
  return IsTyped(old) && old.subject() == roll.subject();
}

// One amendment of one edit.
class AmendmentCheck {
 public:
  AmendmentCheck(const SimCampaign& campaign, Twin twin, ShownEntries timeline, size_t target)
      : campaign_(campaign),
        twin_(std::move(twin)),
        timeline_(std::move(timeline)),
        target_(target) {
    request_.set_reason("A slip, found at random");
  }

  // With the later entries that had to be dropped.
  const v1::AmendRequest& request() const { return request_; }
  const ShownEntries& written() const { return written_; }
  bool compared() const { return twin_.follows(); }

  // Gives the way that it was amended, if it was.
  absl::StatusOr<std::optional<Way>> Run(Way way, FormFiller& filler, Random& random) {
    next_ = way == Way::kInsert ? target_ + 1 : target_;
    for (size_t i = 1; i < next_; ++i)
      RETURN_IF_ERROR(twin_.Repeat(timeline_[i], timeline_[i].rolls()));
    if (!twin_.follows()) return std::nullopt;
    ASSIGN_OR_RETURN(const std::optional<v1::Edit> edit, EditFor(way, filler, random));
    if (!edit.has_value()) return std::nullopt;
    *request_.add_edits() = *edit;

    ASSIGN_OR_RETURN(const Observation before, campaign_.Observe());
    ASSIGN_OR_RETURN(const std::optional<int64_t> record, PreviewAndAmend(before));
    if (!record.has_value()) {
      if (refusal_ != "NO_CHANGE") return std::nullopt;
      RETURN_IF_ERROR(CheckChangesNothing(way));
      return Way::kSame;
    }
    if (way == Way::kSame) return CheckFailed(Action(), " changes nothing, and was not refused");

    // The reply to a long amendment leaves out some of its entries, so they are read from the log.
    ASSIGN_OR_RETURN(written_, campaign_.Timeline());
    std::erase_if(written_, [&](const auto& entry) { return entry.number() < *record; });
    RETURN_IF_ERROR(CheckDice());
    RETURN_IF_ERROR(RepeatTheRest());
    RETURN_IF_ERROR(CheckAudit(campaign_));
    RETURN_IF_ERROR(CheckBesideTwin());
    return way;
  }

 private:
  const v1::Edit& edit() const { return request_.edits(0); }
  std::string Action() const {
    return absl::StrCat("the amendment {", edit().ShortDebugString(), "}");
  }

  absl::Status CheckBesideTwin() const {
    if (!twin_.follows()) return absl::OkStatus();
    ASSIGN_OR_RETURN(const Observation replayed, twin_.campaign().Observe());
    return CheckObserved(campaign_, replayed, Action() + ", beside a replay from the start,");
  }

  // For an edit that was refused on that ground.
  absl::Status CheckChangesNothing(Way way) {
    if (way == Way::kDrop || way == Way::kInsert ||
        (way == Way::kDice && !HasTypedFaces(timeline_[target_]))) {
      return CheckFailed(Action(), " was refused for changing nothing");
    }
    for (const v1::ShownEntry& entry : std::span(timeline_).subspan(next_))
      RETURN_IF_ERROR(twin_.Repeat(entry, entry.rolls()));
    return CheckBesideTwin();
  }

  // Whether the edit's faces are those of the entry's first rolls.
  bool HasTypedFaces(const v1::ShownEntry& entry) const {
    std::vector<int32_t> faces;
    for (const v1::Roll& roll : entry.rolls())
      std::ranges::copy(roll.faces(), std::back_inserter(faces));
    return std::ranges::mismatch(edit().dice(), faces).in1 == edit().dice().end();
  }

  absl::StatusOr<std::optional<v1::Edit>> EditFor(Way way, FormFiller& filler, Random& random) {
    v1::ShownEntry& entry = timeline_[target_];
    if (way == Way::kChange) return RandomChange(entry, twin_.campaign(), filler);
    if (way == Way::kDice) return RandomDice(entry, campaign_, random);
    if (way == Way::kInsert) return RandomInsertion(entry, twin_.campaign(), filler, random);
    v1::Edit edit;
    edit.set_entry(entry.number());
    edit.set_drop(way == Way::kDrop);
    return edit;
  }

  // An inserted command is the referee's, who may be refused what the seat's player would not be.
  // A sealed order goes after those that its seat sent, where it may no longer be possible.
  bool MayBeRefused(const absl::Status& status) {
    refusal_ = DetailOf(status).reason();
    if (refusal_ == "NO_CHANGE" || refusal_ == "LOSSES_ARE_LISTED" ||
        refusal_ == "ORDER_NOT_SENT" || refusal_ == "PHASE_RUNNING")
      return true;
    if (!edit().has_insert()) return false;
    v1::SubmitRequest request;
    *request.add_submissions()->mutable_order() = edit().insert();
    request.set_validate_only(true);
    const auto preview = twin_.campaign().referee().session.Submit(request);
    if (!preview.ok()) return DetailOf(preview.status()).reason() == refusal_;
    return preview->entries(0).draft() && CheckRefusal(status, Action()).ok();
  }

  // Gives the number of its record, or nothing if it is rightly refused.
  absl::StatusOr<std::optional<int64_t>> PreviewAndAmend(const Observation& before) {
    const Session& referee = campaign_.referee().session;
    ASSIGN_OR_RETURN(const int64_t head, campaign_.Head());
    request_.set_validate_only(true);
    request_.clear_expected_head();
    const absl::StatusOr<v1::AmendResponse> preview = referee.Amend(request_);
    request_.set_validate_only(false);
    campaign_.wording().Read(preview.status());
    if (preview.ok()) campaign_.wording().Read(*preview);
    if (!preview.ok() && !MayBeRefused(preview.status())) {
      return CheckFailed(Action(), " has no preview: ", preview.status().message());
    }
    if ((!preview.ok() || preview->blocked()) && referee.Amend(request_).ok()) {
      return CheckFailed(Action(), " was made though its preview was refused or blocked");
    }
    RETURN_IF_ERROR(CheckUntouched(campaign_, head, before, "the preview of " + Action()));
    if (!preview.ok()) return std::nullopt;

    const int dropped = request_.drop_later_size();
    for (const v1::Consequence& consequence : preview->consequences()) {
      if (consequence.fate() == v1::FATE_REFUSED &&
          std::ranges::count(request_.drop_later(), consequence.entry()) == 0)
        request_.add_drop_later(consequence.entry());
    }
    if (preview->blocked() && request_.drop_later_size() == dropped)
      return CheckFailed(Action(), " is blocked, and its preview names nothing more to drop");
    if (preview->blocked()) return PreviewAndAmend(before);
    request_.set_expected_head(preview->head());
    const absl::Status made = referee.Amend(request_).status();
    if (made.ok()) return head + 1;
    ASSIGN_OR_RETURN(const int64_t head_now, campaign_.Head());
    if (!preview->stopped() || head_now == head)
      return CheckFailed(Action(), " fails its preview: ", made.message());
    // A new roll blocked it, and was kept. So the next preview goes further.
    RETURN_IF_ERROR(CheckObserved(campaign_, before, Action() + ", which was blocked,"));
    return PreviewAndAmend(before);
  }

  // The edit's faces are those of the entry's first rolls, and every other roll keeps its own.
  absl::Status CheckDice() const {
    for (const v1::ShownEntry& entry : written_) {
      if (entry.replaces() == edit().entry() && !edit().dice().empty()) {
        if (HasTypedFaces(entry)) continue;
        return CheckFailed(Action(), " gave its entry other faces than were typed");
      }
      const auto old = std::ranges::find(timeline_, entry.replaces(), &v1::ShownEntry::number);
      if (old == timeline_.end()) continue;
      for (const v1::Roll& roll : entry.rolls()) {
        for (const v1::Roll& had : old->rolls()) {
          if (!IsSameRoll(had, roll) || std::ranges::equal(had.faces(), roll.faces())) continue;
          return CheckFailed(Action(), " gave other faces to ", roll.label());
        }
      }
    }
    return absl::OkStatus();
  }

  // What was written is trusted only for real dice, for new ids, for the referee's acceptances, and
  // for which entry sends an inserted sealed order.
  absl::Status RepeatTheRest() {
    auto kept = written_.begin();
    if (edit().has_insert() && kept != written_.end() && kept->replaces() == 0 &&
        kept->inserted()) {
      v1::ShownEntry inserted = *kept;
      inserted.set_verb(edit().insert().verb());
      inserted.mutable_actor()->set_seat(edit().insert().seat());
      *inserted.mutable_arguments() = edit().insert().arguments();
      TakeAssignedFields(*kept++, inserted);
      RETURN_IF_ERROR(twin_.Repeat(inserted, inserted.rolls()));
    }
    for (v1::ShownEntry old : std::span(timeline_).subspan(next_ + (edit().drop() ? 1 : 0))) {
      if (kept == written_.end() || kept->replaces() != old.number()) {
        if (!twin_.follows() || !old.orders().empty() || !twin_.TakesAsStored(old)) continue;
        return CheckFailed(Action(), " dropped #", old.number(), " (", old.verb(),
                           "), which still stands");
      }
      if (old.number() == edit().entry() && !edit().changes().empty())
        TakeAssignedFields(*kept, old);
      if (kept->orders_size() > old.orders_size()) {
        v1::ShownOrder& order = *old.add_orders() = *kept->orders().rbegin();
        order.set_verb(edit().insert().verb());
        *order.mutable_arguments() = edit().insert().arguments();
      }
      RETURN_IF_ERROR(twin_.Repeat(kept->verb() == old.verb() ? old : *kept, kept->rolls()));
      for (++kept; kept != written_.end() && kept->replaces() == 0 && kept->inserted(); ++kept) {
        RETURN_IF_ERROR(twin_.Repeat(*kept, kept->rolls()));
      }
    }
    // Sealed orders may have been reopened.
    return kept == written_.end() ? absl::OkStatus() : twin_.Repeat(*kept, {});
  }

  const SimCampaign& campaign_;
  Twin twin_;
  ShownEntries timeline_;
  size_t target_;
  size_t next_ = 0;  // The first entry that the twin has not been given.
  v1::AmendRequest request_;
  ShownEntries written_;
  std::string refusal_;  // The reason of the latest.
};

struct Made {
  Way way;
  bool compared;  // With a twin, which some play cannot be repeated on.
  v1::AmendRequest request;
  ShownEntries written;
};

std::string KindOf(const Made& made) {
  if (!made.compared) return "amendments that no replay from the start could follow";
  constexpr std::array kWhat = {"are refused for changing nothing", "change a command",
                                "drop a command", "replace dice", "insert a command"};
  return absl::StrCat("amendments that ", kWhat[static_cast<size_t>(made.way)]);
}

// Amends one of the last `depth` entries.
absl::StatusOr<std::optional<Made>> AmendOne(const SimCampaign& campaign, int64_t depth,
                                             FormFiller& filler, Random& random) {
  ASSIGN_OR_RETURN(ShownEntries timeline, campaign.Timeline());
  const int64_t last = std::ssize(timeline) - 1;
  if (last < 1 || depth < 1) return std::nullopt;
  const int64_t target = random.Between(std::max<int64_t>(1, last - depth + 1), last);
  Way way = random.Among(std::array{Way::kSame, Way::kChange, Way::kChange, Way::kChange,
                                    Way::kDrop, Way::kInsert, Way::kInsert});
  if (!timeline[target].rolls().empty() && random.OneIn(2)) way = Way::kDice;

  ASSIGN_OR_RETURN(std::unique_ptr<SimCampaign> twin, campaign.Twin());
  AmendmentCheck check(campaign, Twin(std::move(twin)), std::move(timeline), target);
  ASSIGN_OR_RETURN(const std::optional<Way> made, check.Run(way, filler, random));
  if (!made.has_value()) return std::nullopt;
  return Made{*made, check.compared(), check.request(), check.written()};
}

// The edits of `first`, and of `second` which came after it, as one request by the old numbers.
// Nothing if the first changed a command, or the rolls, that the second went on to touch.
std::optional<v1::AmendRequest> Combined(const Made& first, const Made& second,
                                         const ShownEntries& timeline) {
  const auto old_number = [&](int64_t number) -> int64_t {
    const auto entry = std::ranges::find(first.written, number, &v1::ShownEntry::number);
    return entry == first.written.end() ? 0 : entry->replaces();
  };
  for (const v1::ShownEntry& entry : std::span(first.written).subspan(1)) {
    const auto old = std::ranges::find(timeline, entry.replaces(), &v1::ShownEntry::number);
    if (old == timeline.end() || old->verb() != entry.verb() ||
        old->orders_size() != entry.orders_size() ||
        !std::ranges::equal(old->rolls(), entry.rolls(), {}, &v1::Roll::label, &v1::Roll::label)) {
      return std::nullopt;
    }
  }
  // Typed faces may run out after a reveal, but not once it has been seen.
  for (const Made* made : {&first, &second}) {
    if (made->way == Way::kDice && !std::ranges::all_of(made->written.front().rolls(), IsTyped))
      return std::nullopt;
  }
  v1::AmendRequest both = first.request;
  both.clear_expected_head();
  v1::Edit& edit = *both.add_edits() = second.request.edits(0);
  edit.set_entry(old_number(edit.entry()));
  for (const int64_t number : second.request.drop_later()) both.add_drop_later(old_number(number));
  return both;
}

absl::Status CheckUndone(const SimCampaign& campaign, const Observation& before) {
  v1::RewindRequest request;
  request.set_undo(true);
  ASSIGN_OR_RETURN(const v1::RewindResponse reply, campaign.referee().session.Rewind(request));
  return CheckRewound(campaign, reply, before, "the undo of an amendment");
}

// Goes back to `tip` and makes the amendment from there, unless that reopens sealed orders.
absl::Status CheckAtOnce(const SimCampaign& campaign, int64_t tip, const v1::AmendRequest& both) {
  ASSIGN_OR_RETURN(const Observation in_turn, campaign.Observe());
  v1::RewindRequest back;
  back.set_to_entry(tip);
  back.set_reason("To make both edits at once");
  ASSIGN_OR_RETURN(const v1::RewindResponse rewound, campaign.referee().session.Rewind(back));
  if (rewound.entries_size() > 1 && rewound.entries(1).has_command()) return absl::OkStatus();
  ASSIGN_OR_RETURN(const Observation before, campaign.Observe());
  const std::string action = absl::StrCat("the amendment {", both.ShortDebugString(), "}");
  if (const auto made = campaign.referee().session.Amend(both); !made.ok()) {
    return CheckFailed(
        action, " is refused, though its edits were made one by one: ", made.status().message());
  }
  RETURN_IF_ERROR(CheckObserved(campaign, in_turn, action + ", beside its edits one by one,"));
  RETURN_IF_ERROR(CheckAudit(campaign));
  return CheckUndone(campaign, before);
}

}  // namespace

absl::StatusOr<std::vector<std::string>> AmendAtRandom(const SimCampaign& campaign,
                                                       FormFiller& filler, Random& random) {
  std::vector<std::string> kinds;
  ASSIGN_OR_RETURN(const ShownEntries timeline, campaign.Timeline());
  ASSIGN_OR_RETURN(const Observation before, campaign.Observe());
  ASSIGN_OR_RETURN(const std::optional<Made> first,
                   AmendOne(campaign, kDeepestAmendment, filler, random));
  if (first.has_value()) kinds.push_back(KindOf(*first));
  if (!first.has_value() || first->way == Way::kSame) return kinds;
  if (!random.OneIn(3)) {
    if (random.OneIn(4)) RETURN_IF_ERROR(CheckUndone(campaign, before));
    return kinds;
  }

  ASSIGN_OR_RETURN(const std::optional<Made> second,
                   AmendOne(campaign, std::ssize(first->written) - 1, filler, random));
  if (second.has_value()) kinds.push_back(KindOf(*second));
  if (!second.has_value() || second->way == Way::kSame) return kinds;
  if (const std::optional<v1::AmendRequest> both = Combined(*first, *second, timeline)) {
    RETURN_IF_ERROR(CheckAtOnce(campaign, timeline.back().number(), *both));
    kinds.emplace_back("amendments of several edits");
  }
  return kinds;
}

}  // namespace muster::sim
