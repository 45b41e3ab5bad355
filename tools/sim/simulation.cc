#include "sim/simulation.h"

#include <algorithm>
#include <deque>
#include <exception>
#include <map>

#include "absl/strings/str_join.h"
#include "base/status.h"
#include "sim/adjustments.h"
#include "sim/amendments.h"
#include "sim/checks.h"
#include "sim/chooser.h"
#include "sim/failure.h"
#include "sim/loaded_dice.h"
#include "sim/mistakes.h"

namespace muster::sim {
namespace {

// The farthest that a rewind goes, in positions visited.
constexpr size_t kLongestTrail = 12;
// The first uses of each verb are also taken back and given again.
constexpr int kNovelUses = 2;

// What a campaign's referee is like. An adjustment takes no real dice, so it could not be repeated
// in a twin campaign if it met a roll that had been typed.
enum Temper { kWatches, kMeddles, kRollsTheDice };

class Simulation {
 public:
  Simulation(Club& club, const Plan& plan, uint64_t seed, Tally& tally)
      : club_(club), plan_(plan), tally_(tally), chance_(seed) {}

  absl::Status Run() {
    RETURN_IF_ERROR(Begin());
    while (!IsOver()) {
      club_.set_now(club_.now() + absl::Hours(chance_.OneIn(20) ? 24 * 10 : 1));
      RETURN_IF_ERROR(Step());
    }
    ++tally_.campaigns;
    tally_.turns += std::min(view_.turn(), plan_.turns);
    ++(adjusted_ ? tally_.adjusted_endings : tally_.endings)[Ending()];
    return CheckAudit(club_);
  }

 private:
  struct Visit {
    int64_t entry = 0;
    Standing standing;
  };

  const Standing& standing() const { return trail_.back().standing; }

  bool IsOver() const {
    return view_.has_ended() || view_.turn() > plan_.turns ||
           (plan_.commands > 0 && commands_ >= plan_.commands);
  }

  std::string Ending() const {
    if (!view_.has_ended()) return "(unfinished)";
    return view_.ended().way() + (view_.ended().winners().empty() ? ", drawn" : "");
  }

  absl::Status Begin() {
    ASSIGN_OR_RETURN(const v1::Settings settings, club_.referee().session.GetSettings({}));
    ASSIGN_OR_RETURN(const std::vector<v1::Form> forms, FormsOf(club_.referee()));
    std::vector<std::string> verbs(forms.size());
    std::ranges::transform(forms, verbs.begin(), &v1::Form::verb);
    tally_.Expect(settings, verbs);
    ASSIGN_OR_RETURN(const std::vector<v1::ShownEntry> opening, club_.Timeline());
    for (const v1::ShownEntry& entry : opening) tally_.Count(entry, /*adjusted=*/false);
    RETURN_IF_ERROR(CheckBooks(club_, {}, {opening.begin(), opening.end()}));
    return Look();
  }

  // Most campaigns are left unadjusted, so that their endings are the players' own work. An
  // amendment replays the whole campaign, so amendments grow rarer as it goes on.
  absl::Status Step() {
    if (plan_.corrections) {
      if (chance_.OneIn(60)) return Rewind();
      if (chance_.OneIn(25 + commands_)) return Amend();
      if (referee_ == kMeddles && chance_.OneIn(15)) return Meddle();
    }
    ASSIGN_OR_RETURN(const Intent intent, chooser_.Choose(view_));
    return Carry(*intent.giver, intent.form);
  }

  absl::Status Carry(const Member& giver, const v1::Form& form) {
    ASSIGN_OR_RETURN(const Filled filled, filler_.Fill(giver, form));
    if (!plan_.quick) RETURN_IF_ERROR(CheckMistake(club_, filled, standing(), chance_));
    ASSIGN_OR_RETURN(const int64_t head, club_.Head());
    const absl::Status given = Send(filled);
    if (!given.ok()) {
      return Broken(giver.id, " was offered `", Spelt(filled.order),
                    "`, and it was refused: ", given.message());
    }
    ASSIGN_OR_RETURN(const int64_t head_now, club_.Head());
    if (head_now == head) {  // A sealed order is reviewed with the entry that sends it.
      ++commands_;
      RETURN_IF_ERROR(CheckStands(club_, standing(), "a draft order"));
      return Look();
    }
    return Review(head + 1, form.override(),
                  [&] { return Give(giver, filled.order, form.override()).status(); });
  }

  absl::Status Send(const Filled& filled) {
    const Member& giver = *filled.giver;
    if (referee_ == kRollsTheDice && filled.form.giver() != v1::GIVER_ANYONE) {
      ASSIGN_OR_RETURN(const bool given, GiveWithLoadedDice(club_, giver, filled.order, chance_));
      if (given) return absl::OkStatus();
    }
    return Give(giver, filled.order, filled.form.override()).status();
  }

  // What follows every new play entry. It is read as the referee, who sees all of its events.
  absl::Status Review(int64_t number, bool adjusted, absl::FunctionRef<absl::Status()> again) {
    v1::GetEntryRequest request;
    request.set_number(number);
    ASSIGN_OR_RETURN(const auto shown, club_.referee().session.GetEntry(request));
    tally_.Count(shown.entry(), adjusted);
    adjusted_ |= adjusted;

    const Standing before = standing();
    RETURN_IF_ERROR(Look());
    RETURN_IF_ERROR(CheckBooks(club_, before, {&shown.entry(), &shown.entry() + 1}));
    // Before any undo, which puts a replayed state in the live one's place.
    if (++commands_ >= next_audit_) {
      RETURN_IF_ERROR(CheckAudit(club_));
      if (!plan_.audit_every_entry) next_audit_ = 2 * commands_;
    }
    const bool novel = ++uses_[shown.entry().verb()] <= kNovelUses;
    if (novel || !plan_.quick) RETURN_IF_ERROR(CheckUndo(club_, before, standing()));
    if (!novel) return absl::OkStatus();
    RETURN_IF_ERROR(CheckDoingAgain(club_, before, standing(), again));
    return Look();
  }

  absl::Status Look() {
    ASSIGN_OR_RETURN(view_, club_.View());
    ASSIGN_OR_RETURN(Standing now, club_.Stand());
    trail_.push_back({view_.entry(), std::move(now)});
    if (trail_.size() > kLongestTrail) trail_.pop_front();
    return absl::OkStatus();
  }

  // The trail has void entries too, so this also goes forward and across to other timelines.
  absl::Status Rewind() {
    const Visit visit = chance_.Among(trail_);
    if (visit.entry == view_.entry()) return absl::OkStatus();
    v1::RewindRequest request;
    request.set_to_entry(visit.entry);
    request.set_reason("Played again, at random");
    const std::string deed = absl::StrCat("a rewind to #", visit.entry);
    request.set_validate_only(true);
    ASSIGN_OR_RETURN(const auto preview, club_.referee().session.Rewind(request));
    RETURN_IF_ERROR(CheckUntouched(club_, preview.head(), standing(), "the preview of " + deed));
    request.set_validate_only(false);
    ASSIGN_OR_RETURN(const auto reply, club_.referee().session.Rewind(request));
    RETURN_IF_ERROR(CheckRewound(club_, reply, visit.standing, deed));
    ++tally_.corrections["rewinds"];
    if (plan_.audit_every_entry) RETURN_IF_ERROR(CheckAudit(club_));
    return Look();
  }

  absl::Status Amend() {
    ASSIGN_OR_RETURN(const Amended way, AmendAtRandom(club_, filler_, chance_));
    if (way == Amended::kToTheSame) ++tally_.corrections["amendments that change nothing"];
    if (way == Amended::kByChange) ++tally_.corrections["amendments that change a command"];
    if (way == Amended::kByDrop) ++tally_.corrections["amendments that drop a command"];
    return Look();
  }

  absl::Status Meddle() {
    if (chance_.OneIn(2)) return Override();
    const bool posting = chance_.OneIn(2);
    ASSIGN_OR_RETURN(const v1::AdjustRequest request, posting
                                                          ? RandomPosting(club_, chance_)
                                                          : RandomChangeOfSettings(club_, chance_));
    ASSIGN_OR_RETURN(const int64_t head, club_.Head());
    const absl::Status answer = Adjust(club_.referee(), request).status();
    if (!answer.ok()) {
      const std::string deed = absl::StrCat("the adjustment {", request.ShortDebugString(), "}");
      RETURN_IF_ERROR(CheckRefusal(answer, deed));
      return CheckUntouched(club_, head, standing(), deed);
    }
    ++tally_.corrections[posting ? "postings" : "changes of settings"];
    return Review(head + 1, /*adjusted=*/true,
                  [&] { return Adjust(club_.referee(), request).status(); });
  }

  absl::Status Override() {
    ASSIGN_OR_RETURN(std::vector<v1::Form> forms, FormsOf(club_.referee()));
    std::erase_if(forms,
                  [](const v1::Form& form) { return form.has_unavailable() || !form.override(); });
    if (forms.empty()) return absl::OkStatus();
    ++tally_.corrections["overrides"];
    return Carry(club_.referee(), chance_.Among(forms));
  }

  Club& club_;
  const Plan& plan_;
  Tally& tally_;
  Chance chance_;
  const int64_t referee_ = chance_.Between(kWatches, kRollsTheDice);
  v1::View view_;
  Filler filler_{view_, chance_};
  Chooser chooser_{club_, chance_};

  std::deque<Visit> trail_;          // The last is where play stands.
  std::map<std::string, int> uses_;  // By verb.
  int64_t commands_ = 0;
  int64_t next_audit_ = 0;
  bool adjusted_ = false;
};

}  // namespace

absl::Status PlayOut(Club& club, const Plan& plan, uint64_t seed, Tally& tally) {
  absl::Status played;
  try {
    played = Simulation(club, plan, seed, tally).Run();
  } catch (const std::exception& error) {
    played = Broken("an exception escaped: ", error.what());
  }
  if (played.ok()) return played;
  return Broken("seed ", seed, " fails after #", club.Head().value_or(0), ": ", played.message(),
                "\nRepeat it with: ", CommandLine(plan, seed));
}

std::string CommandLine(const Plan& plan, uint64_t seed) {
  const Setup& setup = plan.setup;
  std::string line = absl::StrCat("muster-sim --preset ", setup.preset);
  if (!setup.modules.empty()) absl::StrAppend(&line, " --with ", absl::StrJoin(setup.modules, ","));
  if (!setup.without.empty())
    absl::StrAppend(&line, " --without ", absl::StrJoin(setup.without, ","));
  for (const std::string& setting : setup.settings)
    absl::StrAppend(&line, " --set '", setting, "'");
  absl::StrAppend(&line, " --seeds ", seed, " --turns ", plan.turns);
  if (!plan.corrections) line += " --no-corrections";
  if (plan.audit_every_entry) line += " --audit-every-entry";
  if (plan.commands > 0) absl::StrAppend(&line, " --commands ", plan.commands);
  if (plan.quick) line += " --quick";
  return line;
}

}  // namespace muster::sim
