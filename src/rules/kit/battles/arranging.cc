// Before a battle: who plays it, and as how many games.

#include "rules/kit/battles/questions.h"
#include "rules/kit/battles/verbs.h"
#include "rules/kit/checks.h"

namespace muster::rules::battles {
namespace {

constexpr size_t kMostVolunteers = 32;

absl::Status CheckVolunteer(const Scene& scene, const pb::Volunteer& offer) {
  const Battle& battle = Battles::In(scene).Get(offer.battle());
  RETURN_IF_ERROR(CheckUndecided(scene, battle));
  if (offer.has_player()) RETURN_IF_ERROR(CheckLabel("player", offer.player()));
  if (battle.SideOf(offer.side()) == nullptr) {
    return Refuse("NOT_IN_BATTLE", scene.NameOf(offer.side()), " has no army in ",
                  TitleOf(scene, battle))
        .Field("side");
  }
  if (battle.volunteers.size() >= kMostVolunteers) {
    return Refuse("TOO_MANY", TitleOf(scene, battle), " has ", kMostVolunteers, " volunteers");
  }
  return absl::OkStatus();
}

void OfferVolunteer(const Scene& scene, const pb::Volunteer&, Offer& form) {
  for (const Battle& battle : Battles::In(scene).open()) {
    for (const Side& side : battle.sides) {
      pb::Volunteer offer;
      offer.set_battle(battle.id);
      offer.set_side(side.seat);
      form.Option(offer);
    }
  }
}

void TakeVolunteer(Play& play, const pb::Volunteer& offer) {
  pb::Volunteered volunteered;
  volunteered.set_battle(offer.battle());
  volunteered.set_seat(offer.side());
  volunteered.set_player(offer.has_player() ? offer.player() : play.context().actor.member());
  play.Announce(volunteered);
}

absl::Status CheckGames(const Scene& scene, const pb::AgreeGames& proposal) {
  const Battles& battles = Battles::In(scene);
  const Battle& battle = battles.Get(proposal.battle());
  if (!scene.seat().empty()) RETURN_IF_ERROR(OwnSide(scene, battle).status());
  if (battle.begun()) {
    return Refuse("BATTLE_BEGUN", "the games are agreed before the first report")
        .Rule(kReportingRule)
        .Field("battle");
  }
  return CheckRange("games", proposal.games(), 1, battles.settings().most_games());
}

void OfferGames(const Scene& scene, const pb::AgreeGames&, Offer& form) {
  form.Range("games", 1, Battles::In(scene).settings().most_games());
  for (const Battle& battle : Battles::In(scene).open()) {
    pb::AgreeGames proposal;
    proposal.set_battle(battle.id);
    proposal.set_games(1);
    form.Option(proposal);
  }
}

std::optional<Question> GamesAskedFor(const Scene& scene, const pb::AgreeGames& proposal) {
  return ProposalQuestion(scene, proposal.battle());
}

void AgreeGames(Play& play, const pb::AgreeGames& proposal) {
  if (!play.seat().empty()) {
    pb::GamesProposed proposed;
    proposed.set_battle(proposal.battle());
    proposed.set_seat(play.seat());
    proposed.set_games(proposal.games());
    play.Announce(proposed);

    const Battle& battle = Battles::In(play).Get(proposal.battle());
    const auto agreeing = std::ranges::count_if(
        battle.games_proposed, [&](const auto& asked) { return asked.second == proposal.games(); });
    if (agreeing < std::ssize(battle.sides)) return;
  }
  pb::GamesAgreed agreed;
  agreed.set_battle(proposal.battle());
  agreed.set_games(proposal.games());
  play.Announce(agreed);
}

}  // namespace

std::vector<Verb> ArrangingVerbs() {
  return {
      VerbOf<pb::Volunteer>{.giver = v1::GIVER_ANYONE,
                            .open = CheckAnyBattle,
                            .check = CheckVolunteer,
                            .offer = OfferVolunteer,
                            .answers = NamedBattle,
                            .perform = TakeVolunteer},
      VerbOf<pb::AgreeGames>{.giver = v1::GIVER_SEAT_OR_REFEREE,
                             .open = CheckAnyBattle,
                             .check = CheckGames,
                             .offer = OfferGames,
                             .answers = GamesAskedFor,
                             .perform = AgreeGames},
  };
}

}  // namespace muster::rules::battles
