#include "sim/checks/amendments.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/arguments.h"
#include "base/status.h"
#include "sim/checks/failure.h"
#include "sim/checks/invariants.h"

namespace muster::sim {
namespace {

constexpr int64_t kDeepestAmendment = 40;

using ShownEntries = std::vector<v1::ShownEntry>;
using Rolls = google::protobuf::RepeatedPtrField<v1::Roll>;

// Of an entry, or of a sealed order in one.
v1::Order CommandOf(const auto& entry) {
  v1::Order command;
  command.set_verb(entry.verb());
  command.set_seat(entry.actor().seat());
  *command.mutable_arguments() = entry.arguments();
  return command;
}

// Gives a command of one campaign to another, as its member did and when. The twin's seeds give the
// same server dice, so only real ones are passed on.
absl::Status SubmitAgain(SimCampaign& twin, const v1::ShownEntry& entry, const Rolls& rolls) {
  twin.set_now(absl::FromUnixSeconds(entry.time().seconds()));
  const Member& giver = twin.MemberCalled(entry.actor().member());
  if (v1::Command own; entry.command().UnpackTo(&own)) {
    v1::AdjustRequest request;
    if (own.has_adjust()) *request.mutable_posting() = own.adjust();
    if (own.has_change_settings()) *request.mutable_settings() = own.change_settings();
    return Adjust(giver, request).status();
  }
  if (std::ranges::count(rolls, v1::ROLL_SOURCE_TYPED, &v1::Roll::source) == 0) {
    ASSIGN_OR_RETURN(const v1::Form form, FormOf(giver, CommandOf(entry)));
    return Submit(giver, CommandOf(entry), form.override()).status();
  }
  v1::SubmitRequest request;
  v1::Submission& submission = *request.add_submissions();
  *submission.mutable_order() = CommandOf(entry);
  for (const v1::Roll& roll : rolls) submission.mutable_dice()->MergeFrom(roll.faces());
  return twin.referee().session.Submit(request).status();
}

// What turns the fields `from` into the fields `to`: each new value, and a blank for each field or
// whole row that goes.
Arguments ChangesBetween(const Arguments& from, const Arguments& to) {
  const auto keeps = [&](const std::string& prefix) {
    return std::ranges::any_of(to, [&](const v1::Argument& argument) {
      return (argument.key() + ".").starts_with(prefix + ".");
    });
  };
  std::set<std::string> cleared;
  for (const v1::Argument& old : from) {
    if (keeps(old.key())) continue;
    const std::string row = old.key().substr(0, old.key().rfind('.'));
    cleared.insert(keeps(row) ? old.key() : row);
  }
  Arguments changes = to;
  for (const std::string& key : cleared) changes.Add(MakeArgument(key, ""));
  return changes;
}

class AmendmentCheck {
 public:
  AmendmentCheck(const SimCampaign& campaign, SimCampaign& twin,
                 std::vector<v1::ShownEntry> timeline, size_t target)
      : campaign_(campaign), twin_(twin), timeline_(std::move(timeline)), target_(target) {
    request_.set_entry(timeline_[target].number());
    request_.set_reason("A slip, found at random");
  }

  absl::StatusOr<Amended> Run(Amended way, FormFiller& filler) {
    for (size_t i = 1; i < target_; ++i) {
      RETURN_IF_ERROR(Repeat(timeline_[i], timeline_[i].rolls()));
    }
    if (!twin_follows_) return Amended::kNotAtAll;
    if (timeline_[target_].command().Is<v1::Command>() && way == Amended::kByChange) {
      way = Amended::kByDrop;  // The ledger's own commands have no form to fill in again.
    }
    request_.set_drop(way == Amended::kByDrop);
    if (way == Amended::kByChange) RETURN_IF_ERROR(Correct(timeline_[target_], filler));

    ASSIGN_OR_RETURN(const Observation before, campaign_.Observe());
    ASSIGN_OR_RETURN(const v1::AmendResponse reply, PreviewAndAmend(before));
    if (way == Amended::kToTheSame) {
      RETURN_IF_ERROR(CheckObserved(campaign_, before, Action() + ", which changes nothing,"));
    }
    // The reply to a long amendment leaves out some of its entries, so they are read from the log.
    ASSIGN_OR_RETURN(ShownEntries written, campaign_.Timeline());
    std::erase_if(written, [&](const auto& entry) { return entry.number() <= reply.head(); });
    RETURN_IF_ERROR(CheckDiceKept(written));
    RETURN_IF_ERROR(RepeatTheRest(written));
    ASSIGN_OR_RETURN(const Observation replayed, twin_.Observe());
    if (twin_follows_) {
      RETURN_IF_ERROR(
          CheckObserved(campaign_, replayed, Action() + ", beside a replay from the start,"));
    }
    RETURN_IF_ERROR(CheckAudit(campaign_));
    return way;
  }

 private:
  std::string Action() const { return absl::StrCat("the amendment of #", request_.entry()); }

  absl::Status Repeat(const v1::ShownEntry& entry, const Rolls& rolls) {
    for (const v1::ShownOrder& sealed : entry.orders()) {
      const Member& giver = twin_.MemberCalled(sealed.actor().member());
      twin_follows_ = twin_follows_ && Submit(giver, CommandOf(sealed), /*override=*/false).ok();
    }
    if (!twin_follows_) return absl::OkStatus();
    absl::Status given = SubmitAgain(twin_, entry, rolls);
    if (given.ok()) return given;
    return CheckFailed("#", entry.number(), " (", entry.verb(),
                       ") is refused when play is repeated from the start: ", given.message());
  }

  // The twin is just before the entry, so its forms offer what could have been given instead.
  absl::Status Correct(v1::ShownEntry& entry, FormFiller& filler) {
    const Member& giver = entry.actor().seat().empty() ? twin_.MemberCalled(entry.actor().member())
                                                       : twin_.PlayerOf(entry.actor().seat());
    v1::Order blank;
    blank.set_verb(entry.verb());
    ASSIGN_OR_RETURN(const v1::Form form, FormOf(giver, blank));
    ASSIGN_OR_RETURN(const Filled filled, filler.Fill(giver, form));
    *request_.mutable_changes() = ChangesBetween(entry.arguments(), filled.command.arguments());
    *entry.mutable_arguments() = filled.command.arguments();
    return absl::OkStatus();
  }

  absl::StatusOr<v1::AmendResponse> PreviewAndAmend(const Observation& before) {
    const Session& referee = campaign_.referee().session;
    ASSIGN_OR_RETURN(const int64_t head, campaign_.Head());
    request_.set_validate_only(true);
    const absl::StatusOr<v1::AmendResponse> preview = referee.Amend(request_);
    if (!preview.ok()) {
      return CheckFailed(Action(), " has no preview: ", preview.status().message());
    }
    request_.set_validate_only(false);
    if (preview->blocked() && referee.Amend(request_).ok()) {
      return CheckFailed(Action(), " dropped a command that the referee had not named");
    }
    RETURN_IF_ERROR(CheckUntouched(campaign_, head, before, "the preview of " + Action()));

    for (const v1::Consequence& consequence : preview->consequences()) {
      if (consequence.fate() == v1::FATE_REFUSED) request_.add_drop_later(consequence.entry());
    }
    request_.set_expected_head(preview->head());
    absl::StatusOr<v1::AmendResponse> reply = referee.Amend(request_);
    if (reply.ok()) return reply;
    ASSIGN_OR_RETURN(const int64_t head_now, campaign_.Head());
    if (!preview->stopped() || head_now == head) {
      return CheckFailed(Action(), " fails its preview: ", reply.status().message());
    }
    // A new roll blocked it, and was kept. So the next preview goes further.
    RETURN_IF_ERROR(CheckObserved(campaign_, before, Action() + ", which was blocked,"));
    request_.clear_expected_head();
    return PreviewAndAmend(before);
  }

  absl::Status CheckDiceKept(const ShownEntries& written) const {
    std::map<std::string, const v1::Roll*> rolled;
    for (const v1::ShownEntry& entry : timeline_) {
      for (const v1::Roll& roll : entry.rolls()) rolled[roll.label()] = &roll;
    }
    for (const v1::ShownEntry& entry : written) {
      for (const v1::Roll& roll : entry.rolls()) {
        const v1::Roll* old = rolled[roll.label()];
        if (old == nullptr || old->count() != roll.count() || old->sides() != roll.sides()) {
          continue;
        }
        if (!std::ranges::equal(old->faces(), roll.faces())) {
          return CheckFailed(Action(), " gave other faces to ", roll.label());
        }
      }
    }
    return absl::OkStatus();
  }

  // `written` is trusted only for real dice, and for which confirmations became the referee's.
  absl::Status RepeatTheRest(const ShownEntries& written) {
    for (size_t i = target_ + (request_.drop() ? 1 : 0); i < timeline_.size(); ++i) {
      const v1::ShownEntry& old = timeline_[i];
      const auto kept = std::ranges::find(written, old.number(), &v1::ShownEntry::replaces);
      if (kept != written.end()) {
        RETURN_IF_ERROR(Repeat(kept->verb() == old.verb() ? old : *kept, kept->rolls()));
      } else if (twin_follows_ && old.orders().empty() && SubmitAgain(twin_, old, {}).ok()) {
        return CheckFailed(Action(), " dropped #", old.number(), " (", old.verb(),
                           "), which still stands");
      }
    }
    const bool reopened = !written.empty() && written.back().replaces() == 0;
    return reopened ? Repeat(written.back(), {}) : absl::OkStatus();
  }

  const SimCampaign& campaign_;
  SimCampaign& twin_;
  std::vector<v1::ShownEntry> timeline_;
  size_t target_;
  v1::AmendRequest request_;
  // A sealed order that was possible when it was drafted is sent even if it no longer is, and
  // lapses. The twin drafts each as it is sent, so it cannot follow that.
  bool twin_follows_ = true;
};

}  // namespace

absl::StatusOr<Amended> AmendAtRandom(const SimCampaign& campaign, FormFiller& filler,
                                      Random& random) {
  ASSIGN_OR_RETURN(std::vector<v1::ShownEntry> timeline, campaign.Timeline());
  const int64_t last = std::ssize(timeline) - 1;
  if (last < 1) return Amended::kNotAtAll;
  const int64_t target = random.Between(std::max<int64_t>(1, last - kDeepestAmendment), last);
  const Amended way = random.OneIn(2)   ? Amended::kByChange
                      : random.OneIn(2) ? Amended::kByDrop
                                        : Amended::kToTheSame;
  ASSIGN_OR_RETURN(const std::unique_ptr<SimCampaign> twin, campaign.Twin());
  return AmendmentCheck(campaign, *twin, std::move(timeline), target).Run(way, filler);
}

}  // namespace muster::sim
