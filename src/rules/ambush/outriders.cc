// Each outrider has two numbered tokens, and one is a bluff. They are turned over once the attacker
// has deployed. The defender goes first if a real outrider then sees an attacker within 20 cm.

#include "base/status.h"
#include "base/words.h"
#include "rules/ambush/sections.h"
#include "rules/kit/checks.h"

namespace muster::rules::ambush {
namespace {

constexpr int kFarthestCm = 1'000;

absl::Status CheckFormingColumn(const Scene& scene) {
  if (Field(scene).force(scene.seat()).army == kDefender) return CheckDeploying(scene);
  return Refuse("NOT_A_DEFENDER", "only the defenders have outriders").Rule(kSetUpRule);
}

// The tokens in a zone are counted for the whole army, and everyone can see them.
absl::Status CheckSending(const Scene& scene, const pb::SendOutrider& send) {
  const Field field(scene);
  const Unit& unit = field.unit(send.unit());
  RETURN_IF_ERROR(CheckOwnUnit(scene, unit));
  if (unit.type == pb::TYPE_MONSTER || unit.type == pb::TYPE_MACHINE) {
    return Refuse("CANNOT_OUTRIDE", "no machine or monster can be an outrider")
        .Rule(kSetUpRule)
        .Field("unit");
  }
  if (field.TokenOf(unit.id) != 0) return Refuse("IS_OUTRIDER", unit.name, " is one already");
  const pb::Zone& zone = *FindRow(field.rules().zones(), unit.zone);
  const auto out = std::ranges::count_if(
      field.state().tokens, [&](const auto& each) { return each.second.zone == unit.zone; });
  if (out < zone.outriders()) return absl::OkStatus();
  return Refuse("NO_MORE_OUTRIDERS", zone.name(), " may have ",
                zone.outriders() == 0 ? "no outriders"
                                      : "at most " + Count(zone.outriders(), "outrider"))
      .Rule(kSetUpRule)
      .Field("unit");
}

void OfferSending(const Scene& scene, const pb::SendOutrider&, Offer& form) {
  for (const Unit& unit : Field(scene).state().units) {
    if (unit.seat != scene.seat() || unit.is_character()) continue;
    for (const char* real : {"odd", "even"}) {
      pb::SendOutrider send;
      send.set_unit(unit.id);
      send.set_real(real);
      form.Option(send);
    }
  }
}

void Send(Play& play, const pb::SendOutrider& send) {
  const Field field(play);
  int token = 1;
  while (field.state().tokens.contains(token)) token += 2;
  pb::TokensPlaced placed;
  placed.set_seat(play.seat());
  placed.set_zone(field.unit(send.unit()).zone);
  placed.set_token(token);
  play.Announce(placed);

  pb::OutriderSent sent;
  sent.set_token(token);
  sent.set_unit(send.unit());
  sent.set_real(send.real() == "odd" ? token : token + 1);
  play.Confide(play.seat(), sent);
}

absl::Status CheckRecall(const Scene& scene, const pb::RecallOutrider& recall) {
  const Field field(scene);
  const Unit& unit = field.unit(recall.unit());
  RETURN_IF_ERROR(CheckOwnUnit(scene, unit));
  if (field.TokenOf(unit.id) != 0) return absl::OkStatus();
  return Refuse("NOT_AN_OUTRIDER", unit.name, " is not an outrider").Field("unit");
}

void OfferRecall(const Scene& scene, const pb::RecallOutrider&, Offer& form) {
  for (const auto& [token, pair] : Field(scene).state().tokens) {
    pb::RecallOutrider recall;
    recall.set_unit(pair.unit);
    if (pair.seat == scene.seat()) form.Option(recall);
  }
}

void Recall(Play& play, const pb::RecallOutrider& recall) {
  pb::TokensRemoved removed;
  removed.set_token(Field(play).TokenOf(recall.unit()));
  play.Announce(removed);
}

absl::Status CheckLookingOut(const Scene& scene) {
  const pb::Phase phase = Field(scene).state().phase;
  if (phase == pb::PHASE_SIGHTING) return absl::OkStatus();
  return Refuse("WRONG_PHASE", phase < pb::PHASE_SIGHTING ? "not every force has deployed"
                                                          : "the battle has begun")
      .Rule(kSetUpRule)
      .Try("muster status");
}

absl::Status CheckSightings(const Scene& scene, const pb::BeginBattle& begin) {
  const Field field(scene);
  for (int row = 0; row < begin.sightings_size(); ++row) {
    const pb::Sighting& sighting = begin.sightings(row);
    if (field.TokenOf(sighting.outrider()) == 0) {
      return Refuse("NOT_AN_OUTRIDER", field.unit(sighting.outrider()).name, " is not an outrider")
          .Rule(kSetUpRule)
          .Field(RowKey("sightings", row, "outrider"))
          .Try("muster table outriders");
    }
    RETURN_IF_ERROR(CheckRange(RowKey("sightings", row, "cm"), sighting.cm(), 0, kFarthestCm));
  }
  return absl::OkStatus();
}

void OfferSightings(const Scene& scene, const pb::BeginBattle& so_far, Offer& form) {
  const Field field(scene);
  form.Range("sightings", 0, std::ssize(field.state().tokens));
  for (int row = 0; row <= so_far.sightings_size(); ++row) {
    form.Range(RowKey("sightings", row, "cm"), 0, kFarthestCm);
    for (const auto& [token, pair] : field.state().tokens) {
      form.Choice(RowKey("sightings", row, "outrider"), {pair.unit, field.unit(pair.unit).name});
    }
  }
}

// The tokens have been turned over by now, so they are no secret.
std::optional<Question> OutridersLookingOut(const Scene& scene, const pb::BeginBattle&) {
  if (!CheckLookingOut(scene).ok()) return std::nullopt;
  const Field field(scene);
  std::string identity;
  std::vector<std::string> outriders;
  for (const auto& [token, pair] : field.state().tokens) {
    absl::StrAppend(&identity, pair.unit, " ", pair.real, " ");
    outriders.push_back(absl::StrCat(field.unit(pair.unit).name, " at token ", pair.real));
  }
  return Question{identity, "the sightings of " + Listed(outriders)};
}

void BeginBattle(Play& play, const pb::BeginBattle& begin) {
  pb::BattleBegan began;
  began.set_first(kAttacker);
  for (const pb::Sighting& sighting : begin.sightings()) {
    if (!sighting.seen() || sighting.cm() > Field(play).rules().sight_cm()) continue;
    began.set_first(kDefender);
    began.set_spotter(sighting.outrider());
    began.set_cm(sighting.cm());
    break;
  }
  play.BeginTurn();
  play.Announce(began);
}

}  // namespace

std::vector<Verb> OutriderVerbs() {
  return {VerbOf<pb::SendOutrider>{.secrecy = Secrecy::kAll,
                                   .open = CheckFormingColumn,
                                   .check = CheckSending,
                                   .offer = OfferSending,
                                   .perform = Send},
          VerbOf<pb::RecallOutrider>{.secrecy = Secrecy::kAll,
                                     .open = CheckFormingColumn,
                                     .check = CheckRecall,
                                     .offer = OfferRecall,
                                     .perform = Recall},
          VerbOf<pb::BeginBattle>{.giver = v1::GIVER_SEAT_OR_REFEREE,
                                  .open = CheckLookingOut,
                                  .check = CheckSightings,
                                  .offer = OfferSightings,
                                  .answers = OutridersLookingOut,
                                  .perform = BeginBattle}};
}

void RevealOutriders(Play& play) {
  const State& state = Field(play).state();
  if (state.tokens.empty()) return BeginBattle(play, {});
  play.Reveal();
  pb::OutridersRevealed revealed;
  for (const auto& [token, pair] : state.tokens) {
    pb::OutriderSent& outrider = *revealed.add_outriders();
    outrider.set_token(token);
    outrider.set_unit(pair.unit);
    outrider.set_real(pair.real);
  }
  play.Announce(revealed);
}

}  // namespace muster::rules::ambush
