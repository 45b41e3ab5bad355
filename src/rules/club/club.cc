// A club's campaign as the kit sees it.

#include "rules/club/club.h"

#include <algorithm>

#include "absl/strings/str_split.h"
#include "muster/v1/options.pb.h"
#include "rules/club/games.h"
#include "rules/club/rules.h"
#include "rules/club/things.h"

namespace muster::rules::club {

SystemInfo Registration() {
  return {.part = {"club",
#include "embedded/open.inc"
                   , MakePart<Club>},
          .kit = {battles::Registration()},
          .preset = "open",
          .summary = "Your club's own campaign: its games, standings, currencies, things and dice"};
}

absl::Status Club::Configure(const v1::Settings& campaign) {
  RETURN_IF_ERROR(PartBase::Configure(campaign));
  catalogue_ = std::make_shared<const Catalogue>(settings());
  return absl::OkStatus();
}

std::vector<Verb> Club::Verbs(const Parts&) const {
  return VerbsOfSections({ReportingVerbs, RulingVerbs, ChallengeVerbs, PairingVerbs, ScoringVerbs,
                          PurseVerbs, ValueVerbs, MovingVerbs, MakingVerbs, RosterVerbs,
                          RollingVerbs, DeckVerbs, PlayerVerbs, RoundVerbs, EndingVerbs});
}

std::vector<std::string> Club::VerbsLeftOut() const {
  return {"report",     "rule",        "roll",        "volunteer",    "agree-games", "close-battle",
          "carry-over", "assign-army", "rename-army", "rename-place", "add-module"};
}

std::vector<std::string> ChoicesOf(const google::protobuf::Descriptor& type,
                                   const std::string& setting) {
  return absl::StrSplit(
      type.FindFieldByName(setting)->options().GetExtension(v1::setting).choices(), ' ');
}

absl::Status Club::Permit(const GameView& game, const Verb& verb) const {
  const std::string& name = verb.info.name;
  if (game.by_referee()) return absl::OkStatus();
  if (std::ranges::count(settings().referee_only(), name) > 0) {
    return Forbid("REFEREE_ONLY", "in this campaign only a referee may give ", name)
        .Try("asking a referee");
  }
  const pb::Phase* phase = FindRow(settings().phases(), state().phase);
  if (phase == nullptr || phase->allows().empty() ||
      std::ranges::count(phase->allows(), name) > 0 ||
      std::ranges::count(ChoicesOf(*pb::Phase::descriptor(), "allows"), name) == 0) {
    return absl::OkStatus();
  }
  return Refuse("WRONG_PHASE", "the ", NameOfRow(*phase), " phase does not allow ", name)
      .Try("muster actions");
}

void Club::Start(GameUpdate& update) const {
  update.BeginTurn();
  BeginPhase(update, NextPhaseOf(update));
  RunAutomaticSteps(update);
}

void Club::RunAutomaticSteps(GameUpdate& update) const {
  OpenNewCurrencies(update);
  MakeNewPlaces(update);
  ScoreDecidedGames(update);
}

Seating Club::seating() const {
  return {
      .least = 0, .most = limits::kSeats, .teams = true, .open_play = true, .verb = "add-player"};
}

std::string Club::PlaceName(const std::string& thing) const {
  const Thing* known = state().things.Find(thing);
  if (known != nullptr && !known->name.empty()) return known->name;
  const auto place = catalogue().places.find(thing);
  return place == catalogue().places.end() ? thing : place->second.name;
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
