// A referee gives every player a game: at random, by round robin or by the Swiss system.

#include <algorithm>
#include <map>
#include <numeric>
#include <ranges>
#include <set>

#include "rules/club/games.h"
#include "rules/club/matching.h"
#include "rules/club/standings.h"

namespace muster::rules::club {
namespace {

using Pairings = google::protobuf::RepeatedPtrField<pb::Pairing>;

// A game that is still open counts as a meeting. A random pairing is drawn again by each amendment,
// so it counts only the games that a referee arranged, and no amended report can change it.
Objections ObjectionsAmong(const GameView& game, const std::vector<std::string>& seats,
                           pb::Method method) {
  std::map<std::string, size_t> numbers;
  std::vector<std::string> teams;
  for (const std::string& seat : seats) {
    numbers.emplace(seat, teams.size());
    teams.push_back(IdFrom(TeamOfSeat(game, seat)));
  }
  Objections objections(seats.size(), std::vector<Objection>(seats.size()));
  for (const auto& [seat, number] : numbers) {
    std::vector<Objection>& against = objections[number];
    for (size_t other = 0; other < seats.size(); ++other)
      against[other].team_mates = !teams[number].empty() && teams[number] == teams[other];
    const auto add = [&](const std::string& opponent, int64_t games) {
      if (numbers.contains(opponent))
        against[numbers.at(opponent)].meetings += static_cast<int>(games);
    };
    if (method == pb::METHOD_RANDOM) {
      for (const auto& [key, games] : StateOf(game).arranged.WithPrefix(PairKey(seat, "")))
        add(SecondOf(key), games);
      continue;
    }
    for (const auto& [key, meetings] : StateOf(game).meetings.WithPrefix(PairKey(seat, "")))
      add(SecondOf(key), meetings.games);
    for (const battles::Battle* battle : GamesOf(game, seat)) {
      for (const battles::Side& side : battle->sides)
        add(side.seat, battle->Together(seat, side.seat) ? 0 : 1);
    }
  }
  return objections;
}

// Whoever is in no pair sits out.
Pairings PairingsOf(const std::vector<std::string>& seats, const Pairs& pairs) {
  Pairings pairings;
  std::set<std::string> rest(seats.begin(), seats.end());
  for (const auto& [one, other] : pairs) {
    pairings.Add(Make<pb::Pairing>({.side = seats[one], .opponent = seats[other]}));
    rest.erase(seats[one]);
    rest.erase(seats[other]);
  }
  for (const std::string& seat : rest) pairings.Add(Make<pb::Pairing>({.side = seat}));
  return pairings;
}

// Of an odd number, the last of those with the fewest byes sits out.
Pairings PairNeighbours(const GameView& game, const std::vector<std::string>& seats,
                        pb::Method method) {
  std::vector<int> order(seats.size());
  std::iota(order.begin(), order.end(), 0);
  if (order.size() % 2 == 1) {
    const auto byes = [&](int player) { return StateOf(game).records.Get(seats[player]).byes; };
    order.erase(order.begin() + std::ranges::min(std::views::reverse(order), {}, byes));
  }
  return PairingsOf(seats, PairInOrder(order, ObjectionsAmong(game, seats, method)));
}

Pairings SwissPairings(const GameView& game) {
  std::vector<std::string> seats;
  for (const Standing& row : PlayerStandings(game)) {
    if (!row.left) seats.push_back(row.key);
  }
  return PairNeighbours(game, seats, pb::METHOD_SWISS);
}

Pairings RoundRobinPairings(const GameView& game) {
  const std::vector<std::string> seats = SeatsInPlay(game);
  return PairingsOf(seats, PairInRotation(ObjectionsAmong(game, seats, pb::METHOD_ROUND_ROBIN)));
}

// One of `count`, from 0. A die has at most 256 sides, so a larger count takes two.
int Pick(GameUpdate& update, int count, const std::string& label) {
  constexpr int kLargestDie = 256;
  const auto below = [&](int sides, const std::string& purpose) {
    return update.Roll({1, sides}, Purpose{.label = purpose, .any_turn = true}, "") - 1;
  };
  if (count <= kLargestDie) return below(count, label);
  const int half = (count + 1) / 2;
  for (int attempt = 1;; ++attempt) {
    const std::string again = absl::StrCat(label, " / ", Ordinal(attempt), " try");
    const int upper = below(2, again + " / which half");
    const int picked = upper * half + below(half, again);
    if (picked < count) return picked;
  }
}

Pairings RandomPairings(GameUpdate& update, int number) {
  std::vector<std::string> hat = SeatsInPlay(update);
  std::vector<std::string> drawn;
  const std::string label = absl::StrCat("pairing ", number, " / ");
  while (!hat.empty()) {
    const auto count = static_cast<int>(hat.size());
    const int picked =
        count == 1
            ? 0
            : Pick(update, count, absl::StrCat(label, Ordinal(std::ssize(drawn) + 1), " player"));
    drawn.push_back(hat[picked]);
    hat.erase(hat.begin() + picked);
  }
  return PairNeighbours(update, drawn, pb::METHOD_RANDOM);
}

absl::Status CheckMayPair(const GameView& game) {
  RETURN_IF_ERROR(CheckTwoPlayers(game));
  if (std::ssize(battles::Battles::In(game).open()) <
      kMostOpenGames * std::ssize(Players(game)) / 2)
    return absl::OkStatus();
  return Refuse("TOO_MANY", "the players have ", kMostOpenGames,
                " games each that have yet to count");
}

absl::Status CheckPairs(const GameView& game, const pb::Pair& pair) {
  if (pair.has_number()) RETURN_IF_ERROR(CheckNewNumber(game, series::kPairings, pair.number()));
  std::set<std::string> seen;
  for (const pb::Pairing& pairing : pair.pairs()) {
    for (const std::string& seat : {pairing.side(), pairing.opponent()}) {
      RETURN_IF_ERROR(CheckNotOut(game, seat, "pairs"));
      if (seen.insert(seat).second) continue;
      return Invalid("REPEATED_ROW", seat.empty() ? "only one player may sit out"
                                                  : WithVerb(game.NameOf(seat), "is paired twice"))
          .Field("pairs");
    }
  }
  return absl::OkStatus();
}

void AssignPairs(const GameView& game, const Parts& present, const pb::Pair& stored,
                 pb::Pair& pair) {
  if (!pair.has_number()) pair.set_number(NextNumber(game, present, series::kPairings));
  if (stored.has_number() && stored.method() != pair.method()) pair.clear_pairs();
  if (pair.method() == pb::METHOD_RANDOM || !pair.pairs().empty()) return;
  *pair.mutable_pairs() =
      pair.method() == pb::METHOD_SWISS ? SwissPairings(game) : RoundRobinPairings(game);
}

// Only a pairing that is being amended has its pairs already.
void OfferPair(const GameView& game, const pb::Pair& so_far, FormBuilder& form) {
  if (so_far.pairs().empty()) {
    form.Omit("pairs");
    return form.EveryChoice();
  }
  form.Choices("method",
               {{"random", "random"}, {"round-robin", "round robin"}, {"swiss", "Swiss"}});
  const std::vector<Name> players = Players(game);
  for (int row = 0; row <= so_far.pairs_size(); ++row) {
    for (const char* field : {"side", "opponent"})
      form.Choices(RowKey("pairs", row, field), players);
  }
}

std::optional<Question> NextPairing(const GameView& game, const pb::Pair&) {
  const int number = NextNumber(game, game.parts(), series::kPairings);
  return Question{absl::StrCat(number),
                  absl::StrCat("the call for the ", Ordinal(number), " pairing")};
}

void Pair(GameUpdate& update, const pb::Pair& pair) {
  const Pairings pairings =
      pair.method() == pb::METHOD_RANDOM ? RandomPairings(update, pair.number()) : pair.pairs();
  auto paired = Make<pb::Paired>(
      {.method = pair.method(),
       .games = static_cast<int>(std::ranges::count_if(pairings, &pb::Pairing::has_opponent)),
       .number = pair.number()});
  for (const pb::Pairing& pairing : pairings) {
    if (pairing.has_opponent()) continue;
    paired.set_bye(pairing.side());
    paired.set_bye_team(TeamOfSeat(update, pairing.side()));
    if (pair.method() != pb::METHOD_ROUND_ROBIN)
      paired.set_bye_points(SettingsOf(update).points().bye());
  }
  update.EmitPublic(paired);
  for (const pb::Pairing& pairing : pairings) {
    if (!pairing.has_opponent()) continue;
    // Seats whose own ids have "-v-" in them could make two pairs alike.
    const std::string id =
        FreeId(absl::StrCat(StemOfGame(pairing.side(), pairing.opponent()), "p", pair.number()),
               [&](const std::string& wanted) {
                 return IsUsed(update, update.parts(), series::kGames, wanted);
               });
    OpenGame(update, id, {{pairing.side()}, {pairing.opponent()}}, "", pb::CAUSE_UNSPECIFIED);
  }
  EndIfWonOnPoints(update);
}

}  // namespace

std::vector<Verb> PairingVerbs() {
  return {VerbOf<pb::Pair>{.giver = v1::GIVER_REFEREE,
                           .available = CheckMayPair,
                           .assign = AssignPairs,
                           .check = CheckPairs,
                           .offer = OfferPair,
                           .answers = NextPairing,
                           .perform = Pair}};
}

}  // namespace muster::rules::club
