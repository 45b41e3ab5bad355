// Each event, in words. The names of things, tables and cards could be of any number, so none is
// the subject of a verb.

#include "absl/strings/str_join.h"
#include "rules/club/games.h"
#include "rules/club/things.h"
#include "rules/kit/view/describer.h"

namespace muster::rules::club {
namespace {

using absl::StrCat;

std::string Because(const std::string& why) { return why.empty() ? "." : StrCat(" (", why, ")."); }

template <typename Rows>
std::string NameAmong(const Rows& rows, const std::string& id) {
  const auto* row = FindRow(rows, id);
  return row == nullptr ? id : NameOfRow(*row);
}

// A script says for itself what comes of the numbers in a row that has a text.
std::string RowInWords(const pb::Rolled& rolled) {
  pb::TableRow row = rolled.row();
  if (rolled.number() == 0 && !row.text().empty()) row.clear_amounts();
  std::vector<std::string> amounts;
  for (const pb::Amount& amount : row.amounts())
    amounts.push_back(StrCat(Grouped(amount.amount()), " ", NameOrId("", amount.id())));
  std::string words = row.text().empty() || amounts.empty()
                          ? row.text() + Listed(amounts)
                          : StrCat(row.text(), " (", Listed(amounts), ")");
  if (words.empty()) return "";
  return StrCat(" ", Capitalised(words),
                words.ends_with('.') || words.ends_with('!') || words.ends_with('?') ? "" : ".");
}

class Describer : public DescriberBase {
 public:
  using DescriberBase::DescriberBase;

  Description Describe(const pb::PlayerJoined& joined) const {
    return {Does(joined.seat(),
                 joined.again() ? "comes back to the campaign." : "joins the campaign.")};
  }
  Description Describe(const pb::PlayerLeft& left) const {
    return {Does(left.seat(), "leaves the campaign.")};
  }
  Description Describe(const pb::TeamSet& set) const {
    return {set.team().empty() ? Does(set.seat(), "is now in no team.")
                               : StrCat(Does(set.seat(), "joins the team "), set.team(), ".")};
  }

  Description Describe(const pb::Paid& paid) const {
    const char* verb = paid.opening() ? "starts with " : "gets an allowance of ";
    return {
        StrCat(paid.seats_size() == 1 ? Does(paid.seats(0), verb) : StrCat("Each player ", verb),
               Sum(paid), "."),
        paid.opening() ? "Opening balance" : "Allowance"};
  }
  Description Describe(const pb::Expired& expired) const {
    return {StrCat("The players lose any unspent ", Currency(expired.currency()), "."),
            "Unspent at the end of the round"};
  }
  Description Describe(const pb::Gained& gained) const {
    return {StrCat(Does(gained.seat(), "gains "), Sum(gained), ", making ", Balance(gained),
                   Because(gained.why())),
            Capitalised(gained.why())};
  }
  Description Describe(const pb::Spent& spent) const {
    return {StrCat(Does(spent.seat(), "spends "), Sum(spent), ", leaving ", Balance(spent),
                   Because(spent.why())),
            Capitalised(spent.why())};
  }
  Description Describe(const pb::Given& given) const {
    return {StrCat(Does(given.seat(), "gives "), Sum(given), " to ", game_.NameOf(given.to()),
                   Because(given.why())),
            StrCat("From ", game_.NameOf(given.seat()), " to ", game_.NameOf(given.to()),
                   given.why().empty() ? "" : ": ", given.why())};
  }

  Description Describe(const pb::ThingMade& made) const {
    if (made.cause() == pb::CAUSE_INCIDENTAL || made.cause() == pb::CAUSE_MAP) return {};
    const std::string thing =
        StrCat("the ", KindOfThing(game_, made.thing()).name, " ", made.name(),
               made.inside().empty() ? "" : ", in " + ThingName(game_, made.inside()), ".");
    if (made.owner().empty()) return {"The campaign gains " + thing};
    return {Does(made.owner(), made.cause() == pb::CAUSE_HAND_OVER ? "is handed " : "gains ") +
            thing};
  }
  Description Describe(const pb::ThingRenamed& renamed) const {
    return {
        StrCat(Capitalised(renamed.former_name()), " will now be known as ", renamed.name(), ".")};
  }
  Description Describe(const pb::ThingPut& put) const {
    if (put.cause() == pb::CAUSE_INCIDENTAL) return {};
    const std::string thing = ThingName(game_, put.thing());
    if (put.cause() == pb::CAUSE_RULES)
      return {
          StrCat(put.inside().empty() ? "Taken out" : "Now in " + ThingName(game_, put.inside()),
                 ": ", thing, ".")};
    return {put.inside().empty()
                ? StrCat(Giver("takes "), thing, " out.")
                : StrCat(Giver("puts "), thing, " in ", ThingName(game_, put.inside()), ".")};
  }
  Description Describe(const pb::ThingMoved& moved) const {
    if (moved.cause() == pb::CAUSE_INCIDENTAL) return {};
    const std::string thing = ThingName(game_, moved.thing());
    if (moved.to().empty())
      return {StrCat(Does(moved.from(), moved.cause() == pb::CAUSE_RULES ? "loses " : "gives up "),
                     thing, Because(moved.why()))};
    return {StrCat(Does(moved.to(), moved.cause() == pb::CAUSE_STAKE ? "wins " : "gets "), thing,
                   moved.from().empty() ? "" : " from " + game_.NameOf(moved.from()),
                   Because(moved.why()))};
  }
  Description Describe(const pb::ThingRemoved& removed) const {
    if (removed.cause() == pb::CAUSE_INCIDENTAL) return {};
    if (removed.cause() == pb::CAUSE_RULES)
      return {
          StrCat(removed.owner().empty() ? "The campaign loses " : Does(removed.owner(), "loses "),
                 removed.name(), Because(removed.why()))};
    return {StrCat(Giver(removed.cause() == pb::CAUSE_HAND_OVER ? "hands over " : "removes "),
                   removed.name(), Because(removed.why()))};
  }

  Description Describe(const pb::ValueSet& set) const {
    if (set.cause() == pb::CAUSE_INCIDENTAL) return {};
    const Property* property = (!set.thing().empty() ? KindOfThing(game_, set.thing())
                                : set.seat().empty() ? CatalogueOf(game_).campaign
                                                     : CatalogueOf(game_).seat)
                                   .Find(set.field());
    std::string what = property == nullptr ? set.field() : property->name;
    if (set.cause() != pb::CAUSE_MAKING && !(set.thing().empty() && set.seat().empty()))
      absl::StrAppend(
          &what, " of ",
          set.thing().empty() ? game_.NameOf(set.seat()) : ThingName(game_, set.thing()));
    const std::string value = set.has_number()     ? Grouped(set.number())
                              : set.text().empty() ? "blank"
                                                   : set.text();
    return {StrCat(Capitalised(what), ": ",
                   set.added() == 0 ? "" : Signed(set.added()) + ", making ", value,
                   Because(set.why()))};
  }

  Description Describe(const pb::RosterFiled& filed) const {
    return {StrCat(
        Does(filed.seat(), "files an army list: "), filed.made(), " new and ", filed.kept(),
        " kept", filed.removed() == 0 ? "" : StrCat(", with ", filed.removed(), " removed"), ".")};
  }

  Description Describe(const pb::Rolled& rolled) const {
    const bool is_plain = rolled.faces_size() == 1 && rolled.faces(0) == rolled.total();
    return {StrCat(
        rolled.follows()                                ? "Then "
        : rolled.number() == 0 && rolled.seat().empty() ? "A roll of "
                                                        : Does(rolled.seat(), "rolls "),
        rolled.dice(), rolled.modifier() == 0 ? "" : Signed(rolled.modifier()),
        rolled.table().empty()
            ? ""
            : StrCat(" on the ", NameAmong(SettingsOf(game_).tables(), rolled.table()), " table"),
        rolled.why().empty() ? "" : StrCat(" (", rolled.why(), ")"), ": ",
        absl::StrJoin(rolled.faces(), ", "), is_plain ? "" : ", making " + Grouped(rolled.total()),
        ".", RowInWords(rolled))};
  }

  Description Describe(const pb::CardDealt& dealt) const {
    const bool is_nobodys = dealt.number() == 0 && dealt.seat().empty();
    return {StrCat(is_nobodys ? "A card is drawn from the " : Does(dealt.seat(), "draws from the "),
                   Deck(dealt.deck()), " deck.")};
  }
  static Description Describe(const pb::CardSeen& seen) {
    return {StrCat("The card is ", seen.card(), ".")};
  }
  Description Describe(const pb::Shuffled& shuffled) const {
    return {StrCat(shuffled.cause() == pb::CAUSE_RULES
                       ? "Every card goes back into the "
                       : Giver("shuffles every card back into the "),
                   Deck(shuffled.deck()), " deck.")};
  }

  Description Describe(const pb::Challenged& made) const {
    return {StrCat(Does(made.seat(), "challenges "), game_.NameOf(made.opponent()),
                   ForStake(made.stake()))};
  }
  Description Describe(const pb::ChallengeEnded& ended) const {
    if (ended.answer() == pb::ANSWER_WITHDRAWN)
      return {Capitalised(ChallengeInWords(game_, {ended.seat(), ended.opponent()})) +
              " is withdrawn."};
    return {StrCat(
        Does(ended.opponent(), ended.answer() == pb::ANSWER_ACCEPTED ? "accepts " : "declines "),
        Possessive(game_.NameOf(ended.seat())), " challenge.")};
  }
  Description Describe(const pb::GameArranged& arranged) const {
    if (arranged.cause() == pb::CAUSE_INCIDENTAL) return {};
    return {StrCat(Does(arranged.seat(), "is to play "), game_.NameOf(arranged.opponent()),
                   ForStake(arranged.stake()))};
  }
  Description Describe(const pb::Paired& paired) const {
    const char* how = paired.method() == pb::METHOD_RANDOM  ? "at random"
                      : paired.method() == pb::METHOD_SWISS ? "by the Swiss system"
                                                            : "by round robin";
    std::string sentence =
        StrCat("The referee pairs the players ", how, ", for ", Count(paired.games(), "game"), ".");
    if (paired.bye().empty()) return {sentence};
    return {StrCat(sentence, " ", Does(paired.bye(), "sits out"),
                   paired.bye_points() == 0 ? "" : ", for " + Count(paired.bye_points(), "point"),
                   ".")};
  }
  Description Describe(const pb::GameScored& scored) const {
    if (std::ranges::count(scored.sides(), 0, &pb::Scoring::points) == scored.sides_size())
      return {};
    std::vector<std::string> shares;
    for (const pb::Scoring& side : scored.sides())
      shares.push_back(StrCat(Grouped(side.points()), " to ", game_.NameOf(side.seat())));
    return {StrCat("Points: ", Listed(shares), ".")};
  }
  Description Describe(const pb::Awarded& awarded) const {
    return {StrCat(Does(awarded.seat(), awarded.points() < 0 ? "is docked " : "is awarded "),
                   Count(std::abs(int64_t{awarded.points()}), "point"), Because(awarded.why()))};
  }

  Description Describe(const pb::PhaseBegan& began) const {
    return {began.phase().empty()
                ? ""
                : StrCat("The ", NameAmong(SettingsOf(game_).phases(), began.phase()),
                         " phase begins.")};
  }
  static Description Describe(const pb::DeadlineMoved& moved) {
    return {DeadlineMovedSentence("this phase", moved)};
  }

  static Description Describe(const pb::Acted&) { return {}; }
  static Description Describe(const pb::DiceTaken&) { return {}; }
  static Description Describe(const pb::Said& said) { return {said.sentence()}; }
  static Description Describe(const pb::ScriptFailed& failed) { return {failed.sentence() + "."}; }

  Description Describe(const pb::ChoiceAsked& asked) const {
    return {StrCat(Does(asked.seat(), "is to "), asked.what(), ".")};
  }

  Description Describe(const pb::ChoiceEnded& ended) const {
    return {ended.lapsed().empty()
                ? ""
                : StrCat(Does(ended.seat(), "is no longer to "), ended.lapsed(), ".")};
  }

  Description Describe(const pb::GoesSet& set) const {
    std::vector<std::string> names;
    for (const std::string& seat : set.seats()) names.push_back(game_.NameOf(seat));
    return {StrCat("The order of play is ", Listed(names), ".")};
  }

  Description Describe(const pb::GoEnded& ended) const {
    return {StrCat(Possessive(Who(ended.seat())), " go ends.")};
  }

  Description Describe(const pb::PieceMoved& moved) const {
    const std::string piece = Capitalised(ThingName(game_, moved.thing()));
    if (moved.to().empty()) return {StrCat(piece, ": off the map.")};
    return {StrCat(piece, moved.from().empty() ? ": at " : ": from " + Place(moved.from()) + " to ",
                   Place(moved.to()), ".")};
  }

 private:
  std::string Does(const std::string& seat, const char* predicate) const {
    return WithVerb(seat.empty() ? "The referee" : Who(seat), predicate);
  }
  std::string Giver(const char* predicate) const { return Does(game_.seat(), predicate); }
  std::string Currency(const std::string& id) const {
    return NameAmong(SettingsOf(game_).currencies(), id);
  }
  std::string Deck(const std::string& id) const { return NameAmong(SettingsOf(game_).decks(), id); }
  std::string ForStake(const std::string& stake) const {
    return stake.empty() ? "." : StrCat(" for ", ThingName(game_, stake), ".");
  }

  std::string Sum(const auto& event) const {
    return StrCat(Grouped(event.amount()), " ", Currency(event.currency()));
  }
  std::string Balance(const auto& event) const {
    return Grouped(game_.Balance(CurrencyAccount(event.currency(), event.seat())));
  }
};

}  // namespace

Description Club::DescribeEvent(const pb::Event& event, const GameView& game) {
  return Visit(event, [&](const auto& what) { return Describer(game).Describe(what); });
}

}  // namespace muster::rules::club
