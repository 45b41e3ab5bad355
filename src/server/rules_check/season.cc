#include "server/rules_check/season.h"

#include <algorithm>
#include <array>

#include "base/status.h"
#include "server/limits/traffic_limits.h"
#include "server/rules_check/season_log.h"
#include "server/rules_check/waits.h"

namespace muster::server::rules_check {
namespace {

constexpr int kUsualTries = 3;
// A wait that nothing can end is a dead end after this many commands in one phase, or rounds.
constexpr int kPatienceInCommands = 40;
constexpr int kPatienceInRounds = 3;

// The verbs that a season uses, by what they are for.
struct VerbsInUse {
  std::string add_seat;
  std::vector<std::string> actions;
  std::vector<std::string> referee_actions;
  std::vector<std::string> reporting;
  std::vector<std::string> challenging;
  std::vector<std::string> arranging;  // The referee's.
  std::vector<std::string> moving_on;  // The referee's verbs that have no role and no field.
  std::set<std::string> ending_a_go;   // The players'.

  explicit VerbsInUse(const std::vector<v1::Form>& forms) {
    for (const v1::Form& form : forms) {
      if (form.override()) continue;
      const bool referees = form.giver() == v1::GIVER_REFEREE;
      if (form.role() == v1::FORM_ROLE_ADD_SEAT) {
        add_seat = form.verb();
      } else if (form.role() == v1::FORM_ROLE_ACTION) {
        (referees ? referee_actions : actions).push_back(form.verb());
      } else if (form.role() == v1::FORM_ROLE_REPORT_GAME) {
        reporting.push_back(form.verb());
      } else if (form.role() == v1::FORM_ROLE_ARRANGE_GAME) {
        (referees ? arranging : challenging).push_back(form.verb());
      } else if (form.fields().empty() && !referees) {
        ending_a_go.insert(form.verb());
      } else if (form.fields().empty() && form.role() == v1::FORM_ROLE_UNSPECIFIED) {
        moving_on.push_back(form.verb());
      }
    }
  }
};

class Season {
 public:
  Season(const RulesFile& file, TrialCampaign& campaign, const std::vector<v1::Form>& forms,
         uint64_t seed, Sightings& sightings)
      : file_(file),
        campaign_(campaign),
        sightings_(sightings),
        verbs_(forms),
        random_(seed),
        log_(campaign, random_, sightings) {
    for (const auto* list : {&verbs_.actions, &verbs_.referee_actions}) {
      for (const std::string& verb : *list) sightings_.actions.try_emplace(verb);
    }
  }

  SeasonResult Play(int players) {
    AddPlayers(players);
    bool stalled = false;
    while (!log_.view().has_ended() && !log_.spoilt() && !file_.should_stop() &&
           commands() < limits::kSeasonCommands && log_.view().turn() <= limits::kSeasonRounds) {
      NotePhase();
      if (!GiveOneCommand() || HasWaitedTooLong()) {
        if (!file_.should_stop()) NoteDeadEnds();
        stalled = !stuck_.empty();
        break;
      }
    }
    if (stalled || log_.spoilt()) ++sightings_.seasons_cut_short;
    return {commands(), log_.view().has_ended()};
  }

 private:
  // A wait that could not be ended when it was last tried.
  struct Stuck {
    DeadEndSighting sighting;
    int round = 0;         // When it was first seen.
    bool certain = false;  // Neither a script error nor a guess at some text is to blame.
  };

  int commands() const { return static_cast<int>(log_.commands().size()); }

  void AddPlayers(int players) {
    for (const char* name : std::array{"Ash", "Birch", "Cedar", "Damson", "Elm"}) {
      if (verbs_.add_seat.empty() || std::ssize(campaign_.seats()) >= players) return;
      CommandLine command = CommandFor("", verbs_.add_seat);
      const v1::Form form = campaign_.FormOf(command).value_or(v1::Form());
      for (const v1::Field& field : form.fields()) {
        if (field.required()) *command.order.add_arguments() = MakeArgument(field.key(), name);
      }
      log_.Give(command);
    }
  }

  // Some phases are long and some short, and in some the referee arranges the games.
  void NotePhase() {
    const std::pair now(log_.view().turn(), log_.view().phase());
    if (std::exchange(phase_, now) == now) return;
    const int64_t players = std::min<int64_t>(std::ssize(campaign_.seats()), 5);
    phase_began_ = commands();
    free_commands_ = static_cast<int>(players + random_.UpTo(3 * players));
    may_arrange_ = random_.OneIn(2);
    if (campaign_.seats().empty() || !phases_seen_.insert(now.second).second) return;
    const std::string& player = random_.Among(campaign_.seats());
    for (const v1::Form& form : campaign_.FormsOf(player).value_or(std::vector<v1::Form>())) {
      const bool by_hand =
          form.role() == v1::FORM_ROLE_PURSE || form.role() == v1::FORM_ROLE_THINGS;
      if (by_hand && !form.has_unavailable()) sightings_.by_hand.insert(form.verb());
    }
  }

  // False if nobody can do anything.
  bool GiveOneCommand() {
    std::vector<v1::Waiting> players;
    std::vector<v1::Waiting> referees;
    for (const v1::Waiting& waiting : log_.view().waiting())
      (waiting.seat().empty() ? referees : players).push_back(waiting);
    std::erase_if(stuck_, [&](const auto& stuck) {
      return std::ranges::count(log_.view().waiting(), stuck.first, WaitKey) == 0;
    });
    const bool early = commands() - phase_began_ < free_commands_;
    if (early && random_.OneIn(players.empty() ? 1 : 4) && PlayFreely()) return true;
    if (AnswerOneOf(players)) return true;
    if (early && PlayFreely()) return true;
    if (AnswerOneOf(referees)) return true;
    // A phase that ends by itself is given time to. Forcing it is no way out of a dead end.
    const bool in_phase = !log_.view().phase().empty();
    const bool overdue = commands() - phase_began_ >= free_commands_ + kPatienceInCommands;
    if (in_phase && !overdue && PlayFreely()) return true;
    if ((!in_phase || stuck_.empty()) && TryOneOf("", verbs_.moving_on)) return true;
    return PlayFreely();
  }

  bool AnswerOneOf(const std::vector<v1::Waiting>& waits) {
    return std::ranges::any_of(random_.Shuffled(waits),
                               [&](const v1::Waiting& waiting) { return Answer(waiting); });
  }

  bool Answer(const v1::Waiting& waiting) {
    std::vector<std::string> verbs(waiting.verbs().begin(), waiting.verbs().end());
    const auto ends_go = [&](const std::string& verb) { return verbs_.ending_a_go.contains(verb); };
    if (std::ranges::any_of(verbs, ends_go)) {
      if (!random_.OneIn(4) && TakeAction(waiting.seat())) return true;
      if (random_.OneIn(2) && SeekGame(waiting.seat())) return true;
      std::ranges::stable_partition(verbs, ends_go);
    } else if (random_.OneIn(8)) {
      verbs = random_.Shuffled(verbs);  // The first is the usual answer.
    }
    std::optional<DeadEndSighting> dead_end;
    bool certain = true;
    for (const std::string& verb : verbs) {
      const CommandLine start = AnswerTo(waiting, verb, campaign_);
      const FilledForm tried = log_.Try(start, kThoroughTries);
      if (!tried.refusal.has_value()) {
        stuck_.erase(WaitKey(waiting));
        return true;
      }
      certain &= !tried.has_free_text && tried.refusal->reason() != kScriptErrorReason;
      if (!dead_end.has_value()) dead_end = {{{}, start}, waiting, *tried.refusal};
    }
    if (!dead_end.has_value()) return false;
    dead_end->before = log_.commands();
    const auto earlier = stuck_.find(WaitKey(waiting));
    const int round = earlier == stuck_.end() ? log_.view().turn() : earlier->second.round;
    stuck_[WaitKey(waiting)] = {*std::move(dead_end), round, certain};
    return false;
  }

  bool PlayFreely() {
    if (ArrangeGames()) return true;
    if (random_.OneIn(8) && TakeAction("")) return true;
    const bool game_first = random_.OneIn(3);
    for (const std::string& player : random_.Shuffled(campaign_.seats())) {
      if (file_.should_stop()) return true;
      if (game_first ? SeekGame(player) || TakeAction(player)
                     : TakeAction(player) || SeekGame(player)) {
        return true;
      }
    }
    return TakeAction("");
  }

  // Those that have yet to be possible are tried first, and harder.
  bool TakeAction(const std::string& player) {
    std::vector<std::string> verbs =
        random_.Shuffled(player.empty() ? verbs_.referee_actions : verbs_.actions);
    const auto is_new = [&](const std::string& verb) { return !sightings_.actions[verb].possible; };
    std::ranges::stable_partition(verbs, is_new);
    return std::ranges::any_of(verbs, [&](const std::string& verb) {
      return !log_.Try(CommandFor(player, verb), (is_new(verb) ? 2 : 1) * kUsualTries).refusal;
    });
  }

  bool SeekGame(const std::string& player) {
    if (player.empty()) return false;
    if (random_.OneIn(3) && TryOneOf(player, verbs_.reporting)) return true;
    return TryOneOf(player, verbs_.challenging) || TryOneOf(player, verbs_.reporting);
  }

  // Once in a phase, and only in one in which games can be reported.
  bool ArrangeGames() {
    if (!std::exchange(may_arrange_, false) || campaign_.seats().empty()) return false;
    for (const std::string& verb : verbs_.reporting) {
      const auto form = campaign_.FormOf(CommandFor(campaign_.seats().front(), verb));
      if (!form.ok() || form->unavailable().reason() == "WRONG_PHASE") return false;
    }
    return TryOneOf("", random_.Shuffled(verbs_.arranging));
  }

  bool TryOneOf(const std::string& player, const std::vector<std::string>& verbs) {
    return std::ranges::any_of(verbs, [&](const std::string& verb) {
      return !log_.Try(CommandFor(player, verb), kUsualTries).refusal;
    });
  }

  bool HasWaitedTooLong() const {
    return std::ranges::any_of(stuck_, [&](const auto& stuck) {
      const auto tried_at = std::ssize(stuck.second.sighting.before);
      return tried_at + 1 == commands() &&
             (log_.view().turn() - stuck.second.round >= kPatienceInRounds ||
              commands() - phase_began_ >= free_commands_ + 2 * kPatienceInCommands);
    });
  }

  // Only those that were tried at the very end: an earlier command may have opened a way.
  void NoteDeadEnds() {
    for (const v1::Waiting& waiting : log_.view().waiting()) {
      const auto stuck = stuck_.find(WaitKey(waiting));
      if (stuck == stuck_.end() || !stuck->second.certain ||
          std::ssize(stuck->second.sighting.before) + 1 < commands())
        continue;
      sightings_.dead_ends.try_emplace(waiting.verbs(0), stuck->second.sighting);
    }
  }

  const RulesFile& file_;
  TrialCampaign& campaign_;
  Sightings& sightings_;
  const VerbsInUse verbs_;
  Random random_;
  SeasonLog log_;
  std::map<std::string, Stuck> stuck_;  // By WaitKey.
  std::set<std::string> phases_seen_;

  std::pair<int, std::string> phase_ = {-1, ""};  // With its round.
  int phase_began_ = 0;                           // After this many commands.
  int free_commands_ = 0;                         // How many come before the referee moves on.
  bool may_arrange_ = false;
};

}  // namespace

absl::StatusOr<SeasonResult> PlaySeason(const RulesFile& file, const SeasonPlan& plan,
                                        Sightings& sightings) {
  ASSIGN_OR_RETURN(const auto campaign, TrialCampaign::Create(file));
  RETURN_IF_ERROR(campaign->ChangeDice(plan.seed));
  ASSIGN_OR_RETURN(const std::vector<v1::Form> forms, campaign->FormsOf(""));
  return Season(file, *campaign, forms, plan.seed, sightings).Play(plan.players);
}

}  // namespace muster::server::rules_check
