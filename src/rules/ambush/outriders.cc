// Each outrider has two numbered tokens, and one is a bluff. They are turned over once the attacker
// has deployed. The defender goes first if a real outrider then sees an attacker within 20 cm.

#include "base/status.h"
#include "rules/ambush/rules.h"
#include "rules/kit/verbs/checks.h"
#include "text/english.h"

namespace muster::rules::ambush {
namespace {

constexpr int kFarthestCm = 1'000;

absl::Status CheckFormingColumn(const GameView& game) {
  if (Board(game).force(game.seat()).army == kDefender) return CheckDeploying(game);
  return Refuse("NOT_A_DEFENDER", "only the defenders have outriders").Rule(kSetUpRule);
}

// The tokens in a zone are counted for the whole army, and everyone can see them.
absl::Status CheckSending(const GameView& game, const pb::SendOutrider& send) {
  const Board board(game);
  const Unit& unit = board.unit(send.unit());
  RETURN_IF_ERROR(CheckOwnUnit(game, unit));
  if (unit.type == pb::TYPE_MONSTER || unit.type == pb::TYPE_MACHINE) {
    return Refuse("CANNOT_OUTRIDE", "no machine or monster can be an outrider")
        .Rule(kSetUpRule)
        .Field("unit");
  }
  if (board.TokenOf(unit.id) != 0) return Refuse("IS_OUTRIDER", unit.name, " is one already");
  const pb::Zone& zone = *FindRow(board.rules().zones(), unit.zone);
  const auto out = std::ranges::count_if(
      board.state().tokens, [&](const auto& each) { return each.second.zone == unit.zone; });
  if (out < zone.outriders()) return absl::OkStatus();
  return Refuse("NO_MORE_OUTRIDERS", zone.name(), " may have ",
                zone.outriders() == 0 ? "no outriders"
                                      : "at most " + Count(zone.outriders(), "outrider"))
      .Rule(kSetUpRule)
      .Field("unit");
}

void OfferSending(const GameView& game, const pb::SendOutrider&, FormBuilder& form) {
  for (const Unit& unit : Board(game).state().units) {
    if (unit.seat != game.seat() || unit.is_character()) continue;
    for (const char* real : {"odd", "even"}) {
      form.Option(Make<pb::SendOutrider>({.unit = unit.id, .real = real}));
    }
  }
}

void Send(GameUpdate& update, const pb::SendOutrider& send) {
  const Board board(update);
  int token = 1;
  while (board.state().tokens.contains(token)) token += 2;
  update.EmitPublic(Make<pb::TokensPlaced>(
      {.seat = update.seat(), .zone = board.unit(send.unit()).zone, .token = token}));

  update.EmitPrivate(
      update.seat(),
      Make<pb::OutriderSent>(
          {.token = token, .unit = send.unit(), .real = send.real() == "odd" ? token : token + 1}));
}

absl::Status CheckRecall(const GameView& game, const pb::RecallOutrider& recall) {
  const Board board(game);
  const Unit& unit = board.unit(recall.unit());
  RETURN_IF_ERROR(CheckOwnUnit(game, unit));
  if (board.TokenOf(unit.id) != 0) return absl::OkStatus();
  return Refuse("NOT_AN_OUTRIDER", unit.name, " is not an outrider").Field("unit");
}

void OfferRecall(const GameView& game, const pb::RecallOutrider&, FormBuilder& form) {
  for (const auto& [token, pair] : Board(game).state().tokens) {
    if (pair.seat == game.seat()) form.Option(Make<pb::RecallOutrider>({.unit = pair.unit}));
  }
}

void Recall(GameUpdate& update, const pb::RecallOutrider& recall) {
  update.EmitPublic(Make<pb::TokensRemoved>({.token = Board(update).TokenOf(recall.unit())}));
}

absl::Status CheckLookingOut(const GameView& game) {
  const pb::Phase phase = Board(game).state().phase;
  if (phase == pb::PHASE_SIGHTING) return absl::OkStatus();
  return Refuse("WRONG_PHASE", phase < pb::PHASE_SIGHTING ? "not every force has deployed"
                                                          : "the battle has begun")
      .Rule(kSetUpRule)
      .TryTyping("muster status");
}

absl::Status CheckSightings(const GameView& game, const pb::BeginBattle& begin) {
  const Board board(game);
  for (int row = 0; row < begin.sightings_size(); ++row) {
    const pb::Sighting& sighting = begin.sightings(row);
    if (board.TokenOf(sighting.outrider()) == 0) {
      return Refuse("NOT_AN_OUTRIDER", board.unit(sighting.outrider()).name, " is not an outrider")
          .Rule(kSetUpRule)
          .Field(RowKey("sightings", row, "outrider"))
          .TryTyping("muster table outriders");
    }
    RETURN_IF_ERROR(CheckRange(RowKey("sightings", row, "cm"), sighting.cm(), 0, kFarthestCm));
  }
  return absl::OkStatus();
}

void OfferSightings(const GameView& game, const pb::BeginBattle& so_far, FormBuilder& form) {
  const Board board(game);
  form.Range("sightings", 0, std::ssize(board.state().tokens));
  for (int row = 0; row <= so_far.sightings_size(); ++row) {
    form.Range(RowKey("sightings", row, "cm"), 0, kFarthestCm);
    for (const auto& [token, pair] : board.state().tokens) {
      form.Choice(RowKey("sightings", row, "outrider"), {pair.unit, board.unit(pair.unit).name});
    }
  }
}

// The tokens have been turned over by now, so they are no secret.
std::optional<Question> OutridersLookingOut(const GameView& game, const pb::BeginBattle&) {
  if (!CheckLookingOut(game).ok()) return std::nullopt;
  const Board board(game);
  std::string identity;
  std::vector<std::string> outriders;
  for (const auto& [token, pair] : board.state().tokens) {
    absl::StrAppend(&identity, pair.unit, " ", pair.real, " ");
    outriders.push_back(absl::StrCat(board.unit(pair.unit).name, " at token ", pair.real));
  }
  return Question{identity, "the sightings of " + Listed(outriders)};
}

void BeginBattle(GameUpdate& update, const pb::BeginBattle& begin) {
  pb::BattleBegan began;
  began.set_first(kAttacker);
  for (const pb::Sighting& sighting : begin.sightings()) {
    if (!sighting.seen() || sighting.cm() > Board(update).rules().sight_cm()) continue;
    began.set_first(kDefender);
    began.set_spotter(sighting.outrider());
    began.set_cm(sighting.cm());
    break;
  }
  update.BeginTurn();
  update.EmitPublic(began);
}

}  // namespace

std::vector<Verb> OutriderVerbs() {
  return {VerbOf<pb::SendOutrider>{.secrecy = Secrecy::kAll,
                                   .available = CheckFormingColumn,
                                   .check = CheckSending,
                                   .offer = OfferSending,
                                   .perform = Send},
          VerbOf<pb::RecallOutrider>{.secrecy = Secrecy::kAll,
                                     .available = CheckFormingColumn,
                                     .check = CheckRecall,
                                     .offer = OfferRecall,
                                     .perform = Recall},
          VerbOf<pb::BeginBattle>{.giver = v1::GIVER_SEAT_OR_REFEREE,
                                  .available = CheckLookingOut,
                                  .check = CheckSightings,
                                  .offer = OfferSightings,
                                  .answers = OutridersLookingOut,
                                  .perform = BeginBattle}};
}

void RevealOutriders(GameUpdate& update) {
  const State& state = Board(update).state();
  if (state.tokens.empty()) return BeginBattle(update, {});
  update.Reveal();
  pb::OutridersRevealed revealed;
  for (const auto& [token, pair] : state.tokens) {
    pb::OutriderSent& outrider = *revealed.add_outriders();
    outrider.set_token(token);
    outrider.set_unit(pair.unit);
    outrider.set_real(pair.real);
  }
  update.EmitPublic(revealed);
}

}  // namespace muster::rules::ambush
