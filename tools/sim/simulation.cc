#include "sim/simulation.h"

#include <algorithm>
#include <deque>
#include <exception>
#include <map>

#include "absl/strings/str_join.h"
#include "base/status.h"
#include "sim/checks/amendments.h"
#include "sim/checks/failure.h"
#include "sim/checks/invalid_commands.h"
#include "sim/checks/invariants.h"
#include "sim/checks/restarts.h"
#include "sim/players/loaded_dice.h"
#include "sim/players/referee.h"
#include "sim/players/verb_picker.h"

namespace muster::sim {
namespace {

// The farthest that a rewind goes, in positions visited.
constexpr size_t kMostRecent = 12;
// The first uses of each verb are also taken back and given again.
constexpr int kNovelUses = 2;
constexpr int kCommandsBetweenRestarts = 150;

// What a campaign's referee is like. An adjustment takes no real dice, so it could not be repeated
// in a twin campaign if it met a roll that had been typed.
enum RefereeStyle { kPassive, kAdjusts, kTypesDice };

class Simulation {
 public:
  Simulation(SimCampaign& campaign, const SimulationOptions& options, uint64_t seed, Stats& stats)
      : campaign_(campaign), options_(options), stats_(stats), random_(seed) {}

  absl::Status Run() {
    RETURN_IF_ERROR(Begin());
    while (!IsOver()) {
      campaign_.set_now(campaign_.now() + absl::Hours(random_.OneIn(20) ? 24 * 10 : 1));
      RETURN_IF_ERROR(Step());
    }
    ++stats_.campaigns;
    stats_.turns += std::min(view_.turn(), options_.turns);
    ++(adjusted_ ? stats_.adjusted_endings : stats_.endings)[Ending()];
    RETURN_IF_ERROR(CheckAudit(campaign_));
    RETURN_IF_ERROR(CheckWording());
    return restarts_.Run();
  }

 private:
  struct PastPosition {
    int64_t entry = 0;
    Observation observation;
  };

  const Observation& observation() const { return recent_.back().observation; }

  bool IsOver() const {
    return view_.has_ended() || view_.turn() > options_.turns ||
           (options_.commands > 0 && commands_ >= options_.commands);
  }

  std::string Ending() const {
    if (!view_.has_ended()) return "(unfinished)";
    return view_.ended().way() + (view_.ended().winners().empty() ? ", drawn" : "");
  }

  absl::Status Begin() {
    ASSIGN_OR_RETURN(const v1::Settings settings, campaign_.referee().session.GetSettings({}));
    ASSIGN_OR_RETURN(const std::vector<v1::Form> forms, FormsOf(campaign_.referee()));
    std::vector<std::string> verbs(forms.size());
    std::ranges::transform(forms, verbs.begin(), &v1::Form::verb);
    stats_.Expect(settings, verbs);
    ASSIGN_OR_RETURN(const std::vector<v1::ShownEntry> opening, campaign_.Timeline());
    for (const v1::ShownEntry& entry : opening) stats_.Count(entry, /*adjusted=*/false);
    RETURN_IF_ERROR(CheckBooks(campaign_, {}, {opening.begin(), opening.end()}));
    return Refresh();
  }

  // Most campaigns are left unadjusted, so that their endings are the players' own work. An
  // amendment replays the whole campaign, so amendments grow rarer as it goes on.
  absl::Status Step() {
    if (options_.corrections) {
      if (random_.OneIn(60)) return Rewind();
      if (random_.OneIn(25 + commands_)) return Amend();
      if (referee_ == kAdjusts && random_.OneIn(15)) return AdjustAtRandom();
    }
    ASSIGN_OR_RETURN(const Intent intent, picker_.Choose(view_));
    return FillAndSubmit(*intent.giver, intent.form);
  }

  absl::Status FillAndSubmit(const Member& giver, const v1::Form& form) {
    ASSIGN_OR_RETURN(const Filled filled, filler_.Fill(giver, form));
    if (!options_.quick) {
      RETURN_IF_ERROR(CheckInvalidCommand(campaign_, filled, observation(), random_));
    }
    ASSIGN_OR_RETURN(const int64_t head, campaign_.Head());
    const absl::Status given = Send(filled);
    if (!given.ok()) {
      return CheckFailed(giver.id, " was offered `", CommandText(filled.command),
                         "`, and it was refused: ", given.message());
    }
    ASSIGN_OR_RETURN(const int64_t head_now, campaign_.Head());
    if (head_now == head) {  // A sealed order is reviewed with the entry that sends it.
      ++commands_;
      RETURN_IF_ERROR(CheckObserved(campaign_, observation(), "a draft order"));
      return Refresh();
    }
    return CheckNewEntry(head + 1, form.override(),
                         [&] { return Submit(giver, filled.command, form.override()).status(); });
  }

  absl::Status Send(const Filled& filled) {
    const Member& giver = *filled.giver;
    if (referee_ == kTypesDice && filled.form.giver() != v1::GIVER_ANYONE) {
      ASSIGN_OR_RETURN(const bool given,
                       SubmitWithLoadedDice(campaign_, giver, filled.command, random_));
      if (given) return absl::OkStatus();
    }
    return Submit(giver, filled.command, filled.form.override()).status();
  }

  // What follows every new play entry. It is read as the referee, who sees all of its events.
  absl::Status CheckNewEntry(int64_t number, bool adjusted,
                             absl::FunctionRef<absl::Status()> again) {
    v1::GetEntryRequest request;
    request.set_number(number);
    ASSIGN_OR_RETURN(const auto shown, campaign_.referee().session.GetEntry(request));
    campaign_.wording().Read(shown);
    stats_.Count(shown.entry(), adjusted);
    adjusted_ |= adjusted;

    const Observation before = observation();
    RETURN_IF_ERROR(Refresh());
    RETURN_IF_ERROR(CheckBooks(campaign_, before, {&shown.entry(), &shown.entry() + 1}));
    // Before any undo, which puts a replayed state in the live one's place.
    if (++commands_ >= next_audit_) {
      RETURN_IF_ERROR(CheckAudit(campaign_));
      if (!options_.audit_every_entry) next_audit_ = 2 * commands_;
    }
    if (commands_ % kCommandsBetweenRestarts == 0) RETURN_IF_ERROR(restarts_.Run());
    const bool novel = ++uses_[shown.entry().verb()] <= kNovelUses;
    if (novel || !options_.quick) RETURN_IF_ERROR(CheckUndo(campaign_, before, observation()));
    if (!novel) return absl::OkStatus();
    RETURN_IF_ERROR(CheckDoingAgain(campaign_, before, observation(), again));
    return Refresh();
  }

  // The forms, views and refusals have been read as they came. The log and the books are left.
  absl::Status CheckWording() {
    RETURN_IF_ERROR(campaign_.Timeline().status());
    ASSIGN_OR_RETURN(const std::vector<v1::Balance> balances, campaign_.Balances());
    for (const v1::Balance& balance : balances) {
      v1::GetStatementRequest request;
      request.set_account(balance.account());
      ASSIGN_OR_RETURN(const auto statement, campaign_.referee().session.GetStatement(request));
      campaign_.wording().Read(statement);
    }
    return campaign_.wording().Verdict();
  }

  absl::Status Refresh() {
    ASSIGN_OR_RETURN(view_, campaign_.View());
    ASSIGN_OR_RETURN(Observation now, campaign_.Observe());
    recent_.push_back({view_.entry(), std::move(now)});
    if (recent_.size() > kMostRecent) recent_.pop_front();
    return absl::OkStatus();
  }

  // `recent_` has void entries too, so this also goes forward and across to other timelines.
  absl::Status Rewind() {
    const PastPosition past = random_.Among(recent_);
    if (past.entry == view_.entry()) return absl::OkStatus();
    v1::RewindRequest request;
    request.set_to_entry(past.entry);
    request.set_reason("Played again, at random");
    const std::string action = absl::StrCat("a rewind to #", past.entry);
    request.set_validate_only(true);
    ASSIGN_OR_RETURN(const auto preview, campaign_.referee().session.Rewind(request));
    RETURN_IF_ERROR(
        CheckUntouched(campaign_, preview.head(), observation(), "the preview of " + action));
    request.set_validate_only(false);
    ASSIGN_OR_RETURN(const auto reply, campaign_.referee().session.Rewind(request));
    campaign_.wording().Read(reply);
    RETURN_IF_ERROR(CheckRewound(campaign_, reply, past.observation, action));
    ++stats_.corrections["rewinds"];
    if (options_.audit_every_entry) RETURN_IF_ERROR(CheckAudit(campaign_));
    return Refresh();
  }

  absl::Status Amend() {
    ASSIGN_OR_RETURN(const std::vector<std::string> made,
                     AmendAtRandom(campaign_, filler_, random_));
    for (const std::string& kind : made) ++stats_.corrections[kind];
    return Refresh();
  }

  absl::Status AdjustAtRandom() {
    if (random_.OneIn(2)) return Override();
    const bool posting = random_.OneIn(2);
    ASSIGN_OR_RETURN(
        const v1::AdjustRequest request,
        posting ? RandomPosting(campaign_, random_) : RandomChangeOfSettings(campaign_, random_));
    ASSIGN_OR_RETURN(const int64_t head, campaign_.Head());
    const absl::Status answer = Adjust(campaign_.referee(), request).status();
    if (!answer.ok()) {
      const std::string action = absl::StrCat("the adjustment {", request.ShortDebugString(), "}");
      RETURN_IF_ERROR(CheckRefusal(answer, action));
      return CheckUntouched(campaign_, head, observation(), action);
    }
    ++stats_.corrections[posting ? "postings" : "changes of settings"];
    return CheckNewEntry(head + 1, /*adjusted=*/true,
                         [&] { return Adjust(campaign_.referee(), request).status(); });
  }

  absl::Status Override() {
    ASSIGN_OR_RETURN(std::vector<v1::Form> forms, FormsOf(campaign_.referee()));
    std::erase_if(forms,
                  [](const v1::Form& form) { return form.has_unavailable() || !form.override(); });
    if (forms.empty()) return absl::OkStatus();
    ++stats_.corrections["overrides"];
    return FillAndSubmit(campaign_.referee(), random_.Among(forms));
  }

  SimCampaign& campaign_;
  const SimulationOptions& options_;
  Stats& stats_;
  Random random_;
  const int64_t referee_ = random_.Between(kPassive, kTypesDice);
  v1::View view_;
  FormFiller filler_{view_, random_};
  VerbPicker picker_{campaign_, random_, options_.quiet_referee};
  RestartCheck restarts_{campaign_};

  std::deque<PastPosition> recent_;  // The last is the present one.
  std::map<std::string, int> uses_;  // By verb.
  int64_t commands_ = 0;
  int64_t next_audit_ = 0;
  bool adjusted_ = false;
};

}  // namespace

absl::Status PlayOut(SimCampaign& campaign, const SimulationOptions& options, uint64_t seed,
                     Stats& stats) {
  absl::Status played;
  try {
    played = Simulation(campaign, options, seed, stats).Run();
  } catch (const std::exception& error) {
    played = CheckFailed("an exception escaped: ", error.what());
  }
  if (played.ok()) return played;
  return CheckFailed("seed ", seed, " fails after #", campaign.Head().value_or(0), ": ",
                     played.message(), "\nRepeat it with: ", CommandLine(options, seed));
}

std::string CommandLine(const SimulationOptions& options, uint64_t seed) {
  const Setup& setup = options.setup;
  std::string line = setup.file.empty() ? "muster-sim --preset " + setup.preset
                                        : "muster-sim --file " + setup.file;
  if (!setup.modules.empty()) absl::StrAppend(&line, " --with ", absl::StrJoin(setup.modules, ","));
  if (!setup.without.empty()) {
    absl::StrAppend(&line, " --without ", absl::StrJoin(setup.without, ","));
  }
  for (const std::string& setting : setup.settings) {
    absl::StrAppend(&line, " --set '", setting, "'");
  }
  absl::StrAppend(&line, " --seeds ", seed, " --turns ", options.turns);
  if (!options.corrections) line += " --no-corrections";
  if (options.audit_every_entry) line += " --audit-every-entry";
  if (options.commands > 0) absl::StrAppend(&line, " --commands ", options.commands);
  if (options.quick) line += " --quick";
  if (options.quiet_referee) line += " --quiet-referee";
  return line;
}

}  // namespace muster::sim
