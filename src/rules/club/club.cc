// A club's campaign as the kit sees it.

#include "rules/club/club.h"

#include <algorithm>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "muster/v1/options.pb.h"
#include "rules/club/games.h"
#include "rules/club/rules.h"
#include "rules/club/scripted/choices.h"
#include "rules/club/scripted/hooks.h"
#include "rules/club/things.h"
#include "rules/kit/sealed_orders/orders.h"
#include "text/english.h"
#include "text/labels.h"

namespace muster::rules::club {

namespace {

std::vector<FurtherPreset> Presets() {
  return {
      {
          "league",
#include "embedded/league.inc"
      },
      {
          "ladder",
#include "embedded/ladder.inc"
      },
      {
          "tile-empires",
#include "embedded/tile-empires.inc"
      },
      {
          "turf-war",
#include "embedded/turf-war.inc"
      },
      {
          "warbands",
#include "embedded/warbands.inc"
      },
  };
}

}  // namespace

SystemInfo Registration() {
  return {.part = {"club",
#include "embedded/open.inc"
                   , MakePart<Club>},
          .kit = {battles::Registration(), orders::Registration()},
          .preset = "open",
          .summary = "Your club's own campaign: its games, standings, currencies, things and dice",
          .further_presets = Presets()};
}

absl::Status Club::Configure(const v1::Settings& campaign) {
  RETURN_IF_ERROR(PartBase::Configure(campaign));
  catalogue_ = std::make_shared<const Catalogue>(settings());
  program_ = std::make_shared<const Program>(settings());
  return absl::OkStatus();
}

std::vector<std::string> Club::UnusedVerbs() const {
  const pb::Settings& club = catalogue_ == nullptr ? pb::Settings::default_instance() : settings();
  std::vector<std::string> unused;
  if (std::ranges::none_of(club.actions(), &pb::Action::sealed))
    unused = {"ready", "unready", "cancel", "close-phase", "reopen"};
  if (std::ranges::all_of(club.actions(), &std::string::empty, &pb::Action::asks))
    unused.emplace_back("drop-choice");
  if (std::ranges::all_of(club.phases(), &std::string::empty, &pb::Phase::order))
    unused.emplace_back("pass");
  if (std::ranges::none_of(club.kinds(), &pb::Kind::piece)) unused.emplace_back("place");
  return unused;
}

std::vector<Verb> Club::Verbs(const Parts&) const {
  std::vector<Verb> verbs = catalogue_ == nullptr ? std::vector<Verb>() : ActionVerbs(settings());
  const std::vector<std::string> unused = UnusedVerbs();
  for (Verb& verb : VerbsOfSections({GoVerbs, ReportingVerbs, RulingVerbs, ChallengeVerbs,
                                     PairingVerbs, ScoringVerbs, PurseVerbs, ValueVerbs,
                                     MovingVerbs, MakingVerbs, RosterVerbs, RollingVerbs, DeckVerbs,
                                     PlayerVerbs, ChoiceVerbs, RoundVerbs, EndingVerbs})) {
    if (std::ranges::count(unused, verb.info.name) == 0) verbs.push_back(std::move(verb));
  }
  return verbs;
}

std::vector<std::string> Club::VerbsLeftOut() const {
  std::vector<std::string> verbs = UnusedVerbs();
  verbs.insert(verbs.end(),
               {"report", "rule", "roll", "volunteer", "agree-games", "close-battle", "carry-over",
                "assign-army", "rename-army", "rename-place", "add-module", "remain"});
  return verbs;
}

std::string Club::DeclaredVerbs() const {
  std::string verbs = absl::StrJoin(UnusedVerbs(), " ");
  if (catalogue_ == nullptr) return verbs;
  for (const pb::Action& action : settings().actions())
    absl::StrAppend(&verbs, "/", action.id(), " ", action.by(), action.secret(), action.sealed());
  return verbs;
}

std::vector<std::string> ChoicesOf(const google::protobuf::Descriptor& type,
                                   const std::string& setting) {
  return absl::StrSplit(
      type.FindFieldByName(setting)->options().GetExtension(v1::setting).choices(), ' ');
}

// A referee may record anything at any time, but gives a player's action by the rules.
absl::Status Club::Permit(const GameView& game, const Verb& verb) const {
  const std::string& name = verb.info.name;
  if (const pb::Action* action =
          verb.is_declared() ? FindRow(settings().actions(), name) : nullptr) {
    const bool has_no_phase = action->by() == pb::GIVEN_BY_REFEREE || !action->asks().empty();
    return has_no_phase ? absl::OkStatus() : CheckPhaseAllows(game, verb, NameOfRow(*action));
  }
  if (game.by_referee() || name == "pass") return absl::OkStatus();
  if (std::ranges::count(settings().referee_only(), name) > 0) {
    return Forbid("REFEREE_ONLY", "in this campaign only a referee may give ", QuotedField(name))
        .Try("asking a referee");
  }
  static const auto* const limited = new std::vector(ChoicesOf(*pb::Phase::descriptor(), "allows"));
  return std::ranges::count(*limited, name) == 0 ? absl::OkStatus()
                                                 : CheckPhaseAllows(game, verb, QuotedField(name));
}

void Club::Start(GameUpdate& update) const {
  update.BeginTurn();
  OpenNewCurrencies(update);
  MakeNewPlaces(update);
  RunHook(update, settings().on().set_up(), "set-up");
  for (const std::string& seat : update.Seats())
    RunPlayerHook(update, settings().on().join(), "joining", seat);
  OpenRound(update);
  if (!update.ended()) RunAutomaticSteps(update);
}

void Club::RunAutomaticSteps(GameUpdate& update) const {
  OpenNewCurrencies(update);
  MakeNewPlaces(update);
  ScoreDecidedGames(update);
  MoveOnByTheRules(update);
}

Seating Club::seating() const {
  return {
      .least = 0, .most = limits::kSeats, .teams = true, .open_play = true, .verb = "add-player"};
}

std::string Club::PlaceName(const std::string& thing) const {
  const Thing* known = state().things.Find(thing);
  if (known != nullptr && !known->name.empty()) return known->name;
  const auto place = catalogue().places.find(thing);
  return place == catalogue().places.end() ? Titled(thing) : place->second.name;
}

std::string Club::GradeName(const std::string& grade) const {
  const pb::Grade* known = FindRow(settings().grades(), grade);
  return known == nullptr ? grade : NameOfRow(*known);
}

void Club::AddToBattleSheet(const GameView&, const battles::Battle& battle,
                            BattleSheet& sheet) const {
  if (!battle.place.empty()) sheet.push_back({"", "stake", PlaceName(battle.place)});
}

absl::Status CheckAny(const std::vector<Name>& names, const FormBuilder::Judge& judge,
                      const absl::Status& none) {
  if (names.empty()) return none;
  const auto passes = [&](const Name& name) { return judge(name.id).ok(); };
  return std::ranges::any_of(names, passes) ? absl::OkStatus() : judge(names.front().id);
}

}  // namespace muster::rules::club
