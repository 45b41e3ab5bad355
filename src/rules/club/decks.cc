// Decks. There is no order of the cards to keep secret: each draw is a roll.

#include <algorithm>

#include "rules/club/things.h"
#include "rules/club/thrower.h"
#include "text/names.h"

namespace muster::rules::club {
namespace {

int CopiesOf(const pb::Card& card) { return card.has_copies() ? card.copies() : 1; }

const pb::Deck& DeckCalled(const GameView& game, const std::string& id) {
  return *FindRow(SettingsOf(game).decks(), id);
}

absl::Status CheckAnyDeck(const GameView& game) {
  if (!SettingsOf(game).decks().empty()) return absl::OkStatus();
  return Refuse("NO_DECK", "this campaign has no decks");
}

absl::Status CheckMayDraw(const GameView& game, const std::string& seat, const std::string& id) {
  const pb::Deck& deck = DeckCalled(game, id);
  if (StateOf(game).decks.Get(id).cards_out >= SizeOf(deck)) {
    return Refuse("DECK_EMPTY", "the ", NameOfRow(deck), " deck has no cards left")
        .Field("deck")
        .TryTyping("muster do shuffle deck=", id);
  }
  if (deck.face_down()) RETURN_IF_ERROR(CheckSees(game, Sight::kOwner, seat, "that card", "deck"));
  const Kind* kind = CatalogueOf(game).FindKind(deck.makes());
  return kind == nullptr ? absl::OkStatus() : CheckMayMake(game, *kind, seat, 1);
}

void AssignDraw(const GameView& game, const Parts& present, const pb::Draw& stored,
                pb::Draw& draw) {
  if (draw.deck() != stored.deck())
    draw.set_number(NextNumberForDice(game, present, series::DrawsFrom(draw.deck())));
}

absl::Status CheckDraw(const GameView& game, const pb::Draw& draw) {
  if (draw.has_number())
    RETURN_IF_ERROR(CheckNewNumber(game, series::DrawsFrom(draw.deck()), draw.number()));
  const std::string& seat = SideIn(game, draw);
  if (!seat.empty()) RETURN_IF_ERROR(CheckActsFor(game, seat));
  return CheckMayDraw(game, seat, draw.deck());
}

void OfferDraw(const GameView& game, const pb::Draw& so_far, FormBuilder& form) {
  game.by_referee() ? form.Choices("side", Players(game)) : form.Omit("side");
  form.Choices("deck", game.Names("deck"),
               std::bind_front(CheckMayDraw, std::cref(game), SideIn(game, so_far)));
}

// It rolls among all the cards, and again if that one is out. So when an amendment drops or inserts
// a draw, the later ones mostly keep their cards. Nobody sees the dice of a deck that is face down,
// since they would tell what else is out.
std::string PickCard(GameUpdate& update, const pb::Deck& deck, const std::string& seat,
                     const std::string& label) {
  constexpr int kMostTries = 10;
  DeckState state = StateOf(update).decks.Get(deck.id());
  std::vector<std::string> all;
  std::vector<std::string> left;
  for (const pb::Card& card : deck.cards()) {
    const int in_deck = std::max(0, CopiesOf(card) - state.out[card.name()]);
    all.insert(all.end(), in_deck, card.name());
    all.resize(all.size() + CopiesOf(card) - in_deck);  // Those that are out are blank.
    left.insert(left.end(), in_deck, card.name());
  }
  if (left.size() == 1) return left.front();
  const auto pick = [&](const std::vector<std::string>& cards, const std::string& attempt) {
    const Dice die{1, static_cast<int>(cards.size())};
    const Purpose purpose{.label = absl::StrCat(label, " / ", attempt), .any_turn = true};
    return cards.at((deck.face_down() ? update.RollUnseen(die, purpose, seat)
                                      : update.Roll(die, purpose, seat)) -
                    1);
  };
  for (int attempt = 1; attempt <= kMostTries; ++attempt) {
    if (std::string card = pick(all, Ordinal(attempt) + " try"); !card.empty()) return card;
  }
  return pick(left, "of those left");
}

void Draw(GameUpdate& update, const pb::Draw& draw) {
  DrawCard(update, DeckCalled(update, draw.deck()), SideIn(update, draw),
           absl::StrCat("deck / ", draw.deck(), " / no. ", draw.number()), draw.number());
}

absl::Status CheckCardsAreOut(const GameView& game, const std::string& deck) {
  if (StateOf(game).decks.Get(deck).cards_out > 0) return absl::OkStatus();
  return Refuse("NO_CHANGE", "the ", NameOfRow(DeckCalled(game, deck)), " deck has all its cards")
      .Field("deck");
}

absl::Status CheckShuffle(const GameView& game, const pb::Shuffle& shuffle) {
  return CheckCardsAreOut(game, shuffle.deck());
}

void OfferShuffle(const GameView& game, const pb::Shuffle&, FormBuilder& form) {
  form.Choices("deck", game.Names("deck"), std::bind_front(CheckCardsAreOut, std::cref(game)));
}

void Shuffle(GameUpdate& update, const pb::Shuffle& shuffle) {
  update.EmitPublic(Make<pb::Shuffled>({.deck = shuffle.deck()}));
}

}  // namespace

std::pair<std::string, std::string> DrawCard(GameUpdate& update, const pb::Deck& deck,
                                             const std::string& seat, const std::string& label,
                                             int number) {
  if (deck.face_down()) update.Reveal();  // The card is one that nobody else has.
  const std::string card = PickCard(update, deck, seat, label);
  update.EmitPublic(Make<pb::CardDealt>({.deck = deck.id(), .seat = seat, .number = number}));
  update.Emit(deck.face_down() ? Only(seat) : Everyone(),
              Make<pb::CardSeen>({.deck = deck.id(), .card = card}));
  if (deck.makes().empty()) return {card, ""};

  const Thing thing{deck.makes(), card, seat};
  const std::string id =
      MakeThing(update, thing, pb::CAUSE_UNSPECIFIED,
                number == 0 ? "" : absl::StrCat(IdStemOf(update, thing), "-", number));
  const Kind& kind = KindOfThing(update, id);
  for (const pb::Amount& amount :
       std::ranges::find(deck.cards(), card, &pb::Card::name)->amounts()) {
    SetValue(update, SlotOf(kind, *kind.Find(IdFrom(amount.id())), seat, id),
             Make<pb::ValueSet>({.number = amount.amount(), .cause = pb::CAUSE_MAKING}));
  }
  return {card, id};
}

int64_t SizeOf(const pb::Deck& deck) {
  int64_t cards = 0;
  for (const pb::Card& card : deck.cards()) cards += CopiesOf(card);
  return cards;
}

std::vector<Verb> DeckVerbs() {
  constexpr v1::Giver kEither = v1::GIVER_SEAT_OR_REFEREE;
  return {
      VerbOf<pb::Draw>{.giver = kEither,
                       .available = CheckAnyDeck,
                       .assign = AssignDraw,
                       .check = CheckDraw,
                       .offer = OfferDraw,
                       .perform = Draw},
      VerbOf<pb::Shuffle>{.giver = kEither,
                          .available = CheckAnyDeck,
                          .check = CheckShuffle,
                          .offer = OfferShuffle,
                          .perform = Shuffle},
  };
}

}  // namespace muster::rules::club
