// Before a battle: who plays it, and as how many games.

#include "rules/kit/battles/questions.h"
#include "rules/kit/battles/verbs.h"
#include "rules/kit/verbs/checks.h"
#include "text/english.h"

namespace muster::rules::battles {
namespace {

constexpr size_t kMostVolunteers = 32;

absl::Status CheckVolunteer(const GameView& game, const pb::Volunteer& offer) {
  const Battle& battle = Battles::In(game).Get(offer.battle());
  RETURN_IF_ERROR(CheckUndecided(game, battle));
  if (offer.has_player()) RETURN_IF_ERROR(CheckLabel("player", offer.player()));
  if (battle.SideOf(offer.side()) == nullptr) {
    return Refuse("NOT_IN_BATTLE", WithVerb(game.NameOf(offer.side()), "has no army in "),
                  TitleOf(game, battle))
        .Field("side");
  }
  if (battle.volunteers.size() >= kMostVolunteers) {
    return Refuse("TOO_MANY", TitleOf(game, battle), " has ", kMostVolunteers, " volunteers");
  }
  return absl::OkStatus();
}

void OfferVolunteer(const GameView& game, const pb::Volunteer&, FormBuilder& form) {
  for (const Battle& battle : Battles::In(game).open()) {
    for (const Side& side : battle.sides) {
      form.Option(Make<pb::Volunteer>({.battle = battle.id, .side = side.seat}));
    }
  }
}

void TakeVolunteer(GameUpdate& update, const pb::Volunteer& offer) {
  update.EmitPublic(Make<pb::Volunteered>(
      {.battle = offer.battle(),
       .seat = offer.side(),
       .player = offer.has_player() ? offer.player() : update.context().actor.member()}));
}

absl::Status CheckGames(const GameView& game, const pb::AgreeGames& proposal) {
  const Battles& battles = Battles::In(game);
  const Battle& battle = battles.Get(proposal.battle());
  if (!game.seat().empty()) RETURN_IF_ERROR(OwnSide(game, battle).status());
  if (battle.begun()) {
    return Refuse("BATTLE_BEGUN", "the games are agreed before the first report")
        .Rule(kReportingRule)
        .Field("battle");
  }
  return CheckRange("games", proposal.games(), 1, battles.settings().most_games());
}

void OfferGames(const GameView& game, const pb::AgreeGames&, FormBuilder& form) {
  form.Range("games", 1, Battles::In(game).settings().most_games());
  form.EveryChoice();
}

std::optional<Question> GamesAskedFor(const GameView& game, const pb::AgreeGames& proposal) {
  return ProposalQuestion(game, proposal.battle());
}

void AgreeGames(GameUpdate& update, const pb::AgreeGames& proposal) {
  if (!update.seat().empty()) {
    update.EmitPublic(Make<pb::GamesProposed>(
        {.battle = proposal.battle(), .seat = update.seat(), .games = proposal.games()}));

    const Battle& battle = Battles::In(update).Get(proposal.battle());
    const auto agreeing = std::ranges::count_if(
        battle.games_proposed, [&](const auto& asked) { return asked.second == proposal.games(); });
    if (agreeing < std::ssize(battle.sides)) return;
  }
  update.EmitPublic(
      Make<pb::GamesAgreed>({.battle = proposal.battle(), .games = proposal.games()}));
}

}  // namespace

std::vector<Verb> SchedulingVerbs() {
  return {
      VerbOf<pb::Volunteer>{.giver = v1::GIVER_ANYONE,
                            .available = CheckAnyBattle,
                            .check = CheckVolunteer,
                            .offer = OfferVolunteer,
                            .answers = NamedBattle,
                            .perform = TakeVolunteer},
      VerbOf<pb::AgreeGames>{.giver = v1::GIVER_SEAT_OR_REFEREE,
                             .available = CheckAnyBattle,
                             .check = CheckGames,
                             .offer = OfferGames,
                             .answers = GamesAskedFor,
                             .agrees = true,
                             .perform = AgreeGames},
  };
}

}  // namespace muster::rules::battles
