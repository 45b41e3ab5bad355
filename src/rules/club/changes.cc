// Which settings may change in mid-season. Anything may be added. Nothing may be lost, and nothing
// that was secret may come out. No refusal depends on a secret.

#include <algorithm>

#include "google/protobuf/util/message_differencer.h"
#include "rules/club/things.h"

namespace muster::rules::club {
namespace {

Refusal Fixed(const std::string& key, const std::string& why) {
  return Refuse("FIXED_SETTING", key, ": ", why).Field(key);
}

absl::Status CheckCurrenciesKept(const GameView& game, const pb::Settings& next) {
  for (const pb::Currency& currency : SettingsOf(game).currencies()) {
    const auto accounts = game.context().ledger_state.books.totals().WithPrefix(
        CurrencyAccount(currency.id(), "").name);
    if (FindRow(next.currencies(), currency.id()) == nullptr && !accounts.empty()) {
      return Fixed("club.currencies", currency.id() + " is in the books, and must stay");
    }
  }
  return absl::OkStatus();
}

// Whether any thing of a public kind, or any player, has a value for a public property.
bool IsInUse(const GameView& game, const Kind& kind, const Property& property) {
  for (const auto& [key, value] : StateOf(game).counters) {
    if (kind.id == (key.starts_with('/') ? kOfCampaign : kOfSeat) && SecondOf(key) == property.id)
      return true;
  }
  const bool all_have_it = property.opening.value_or(0) != 0;
  if (kind.id == kOfSeat || kind.id == kOfCampaign) return all_have_it;
  for (const auto& [id, thing] : StateOf(game).things) {
    if (thing.kind == kind.id && (all_have_it || thing.values.contains(property.id))) return true;
  }
  return false;
}

absl::Status CheckPropertiesKept(const GameView& game, const Kind& kind, const Kind& next) {
  for (const Property& was : kind.properties) {
    const Property* is = next.Find(was.id);
    if (is != nullptr && is->sight == was.sight && is->is_number == was.is_number &&
        is->opening == was.opening)
      continue;
    const bool is_secret = std::max(kind.sight, was.sight) != Sight::kEveryone;
    if (!is_secret && !IsInUse(game, kind, was)) continue;
    return Fixed(was.opening ? "club.counters" : "club.kinds",
                 absl::StrCat(was.id, is_secret ? " is secret" : " is in use",
                              ", so only its name and limits can change"));
  }
  return absl::OkStatus();
}

absl::Status CheckKindsKept(const GameView& game, const Catalogue& next) {
  RETURN_IF_ERROR(CheckPropertiesKept(game, CatalogueOf(game).seat, next.seat));
  RETURN_IF_ERROR(CheckPropertiesKept(game, CatalogueOf(game).campaign, next.campaign));
  for (const Kind& was : CatalogueOf(game).kinds) {
    if (const Kind* is = next.FindKind(was.id); is != nullptr && is->sight == was.sight) {
      if (was.is_piece && !is->is_piece)
        return Fixed("club.kinds", was.plural + " are pieces, and must stay so");
      RETURN_IF_ERROR(CheckPropertiesKept(game, was, *is));
      continue;
    }
    if (was.sight != Sight::kEveryone)
      return Fixed("club.kinds", was.id + " is secret, and must stay as it is");
    for (const auto& [id, thing] : StateOf(game).things) {
      if (thing.kind == was.id)
        return Fixed("club.kinds", absl::StrCat("there are ", was.plural,
                                                ", so that kind must stay, and stay public"));
    }
  }
  return absl::OkStatus();
}

absl::Status CheckMapKept(const GameView& game, const Catalogue& next) {
  for (const auto& [id, was] : CatalogueOf(game).places) {
    const auto is = next.places.find(id);
    if (is == next.places.end())
      return Fixed("club", was.name + " is on the map, which can only grow");
    if (is->second.first_owner == was.first_owner) continue;
    return Fixed("club", "that is only who had " + was.name + " at first")
        .TryTyping("muster do hand-over thing=", id, " to=SEAT");
  }
  for (const auto& [id, is] : next.places) {
    if (!IsPlace(game, id) && StateOf(game).things.contains(id))
      return Fixed("club.territories", "another thing has the id " + id);
  }
  return absl::OkStatus();
}

absl::Status CheckDecksKept(const GameView& game, const pb::Settings& next) {
  using google::protobuf::util::MessageDifferencer;
  for (const pb::Deck& was : SettingsOf(game).decks()) {
    const pb::Deck* is = FindRow(next.decks(), was.id());
    const bool is_same = is != nullptr && is->face_down() == was.face_down() &&
                         std::ranges::equal(was.cards(), is->cards(), MessageDifferencer::Equals);
    if (!is_same && StateOf(game).decks.Get(was.id()).cards_out > 0) {
      return Fixed("club.decks", was.id() + " has cards out")
          .TryTyping("muster do shuffle deck=", was.id());
    }
  }
  return absl::OkStatus();
}

absl::Status CheckGradesKept(const GameView& game, const pb::Settings& next) {
  for (const battles::Battle& battle : battles::Battles::In(game).open()) {
    for (const battles::Report& report : battle.reports) {
      const std::string& grade = report.result.grade;
      if (grade.empty() || FindRow(next.grades(), grade) != nullptr) continue;
      return Fixed("club.grades",
                   absl::StrCat("the report of ", TitleOf(game, battle), " has the grade ", grade));
    }
  }
  return absl::OkStatus();
}

// Any script may change. An action that is in the middle of being given must stay one of its kind.
absl::Status CheckActionsKept(const GameView& game, const pb::Settings& next) {
  for (const auto& [key, choice] : StateOf(game).choices) {
    const pb::Action* is = FindRow(next.actions(), choice.action);
    if (is == nullptr || is->asks().empty()) {
      return Fixed("club.actions", WithVerb(game.NameOf(choice.seat), "is still to ") + choice.what)
          .TryTyping("muster do drop-choice choice=", key);
    }
  }
  for (const pb::Action& was : SettingsOf(game).actions()) {
    const pb::Action* is = FindRow(next.actions(), was.id());
    if (was.sealed() && IsGatheringOrders(game) && (is == nullptr || !is->sealed()))
      return Fixed("club.actions", was.id() + " is a sealed order, and orders are being given")
          .TryTyping("muster do close-phase");
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status Club::CheckChangeIn(const GameView& game, const v1::Settings& changed) const {
  ASSIGN_OR_RETURN(const auto next, SectionOf<pb::Settings>(changed));
  const Catalogue catalogue(next);
  RETURN_IF_ERROR(CheckCurrenciesKept(game, next));
  RETURN_IF_ERROR(CheckMapKept(game, catalogue));
  RETURN_IF_ERROR(CheckKindsKept(game, catalogue));
  RETURN_IF_ERROR(CheckDecksKept(game, next));
  RETURN_IF_ERROR(CheckGradesKept(game, next));
  RETURN_IF_ERROR(CheckActionsKept(game, next));
  if (state().phase.empty() || FindRow(next.phases(), state().phase) != nullptr ||
      next.phases().empty())
    return absl::OkStatus();
  return Fixed("club.phases", state().phase + " is the present phase");
}

}  // namespace muster::rules::club
