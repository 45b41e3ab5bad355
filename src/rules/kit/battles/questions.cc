#include "rules/kit/battles/questions.h"

#include "absl/strings/str_join.h"
#include "rules/kit/battles/verbs.h"
#include "text/english.h"

namespace muster::rules::battles {
namespace {

// Null if there is none that is still to be decided.
const Battle* BattleMeant(const GameView& game, const std::string& id) {
  const std::vector<Battle>& open = Battles::In(game).open();
  auto battle = std::ranges::find(open, id, &Battle::id);
  if (battle == open.end()) {
    battle = std::ranges::find_if(
        open, [&](const Battle& other) { return id.starts_with(other.place + "-turn-"); });
  }
  return battle == open.end() || battle->decided() ? nullptr : &*battle;
}

Question AboutBattle(const GameView& game, const Battle& battle) {
  return {battle.id, absl::StrCat(TitleOf(game, battle),
                                  AreGames(game) ? " in round " : " in turn ", battle.turn)};
}

// The result is part of it, since a report that is undone leaves its version to the next.
std::string IdentityOf(const Result& result) {
  return absl::StrCat(result.game_number, " ", result.version, " ", result.author, " ",
                      PublicPartOf(result).ShortDebugString());
}

// Some games of one battle, as a question.
class Games {
 public:
  Games(const GameView& game, const Battle& battle) : game_(game), battle_(battle) {}

  void Add(const Report& report) {
    identities_.insert(IdentityOf(report.result));
    words_.push_back(ReportInWords(game_, battle_, report));
  }

  void AddCounted() {
    for (const Result& result : battle_.counted) {
      identities_.insert(IdentityOf(result));
      words_.push_back(absl::StrCat("game ", result.game_number, " of ", TitleOf(game_, battle_),
                                    " (", ResultInWords(game_, battle_, PublicPartOf(result)),
                                    ")"));
    }
  }

  bool empty() const { return words_.empty(); }

  std::optional<Question> AsQuestion() const {
    if (empty()) return std::nullopt;
    return Question{absl::StrCat(battle_.id, ": ", absl::StrJoin(identities_, "; ")),
                    Listed(words_)};
  }

 private:
  const GameView& game_;
  const Battle& battle_;
  std::set<std::string> identities_;
  std::vector<std::string> words_;
};

}  // namespace

std::optional<Question> BattleQuestion(const GameView& game, const std::string& id) {
  const Battle* battle = BattleMeant(game, id);
  if (battle == nullptr) return std::nullopt;
  return AboutBattle(game, *battle);
}

std::optional<Question> GameQuestion(const GameView& game, const std::string& id, NamedGame named) {
  std::optional<Question> report = named ? ReportQuestion(game, id, "", named) : std::nullopt;
  return report ? report : BattleQuestion(game, id);
}

std::optional<Question> ReportQuestion(const GameView& game, const std::string& id,
                                       const std::string& seat, NamedGame named) {
  const Battle* battle = BattleMeant(game, id);
  if (battle == nullptr) return std::nullopt;
  Games all(game, *battle);
  Games waiting(game, *battle);
  for (const Report& report : battle->reports) {
    if (named && report.result.game_number != *named) continue;
    all.Add(report);
    if (!report.agreed.contains(seat)) waiting.Add(report);
  }
  // A report that the seat stands by comes back to it if the other side changes it.
  return (waiting.empty() ? all : waiting).AsQuestion();
}

std::optional<Question> RulingQuestion(const GameView& game, const std::string& id) {
  const Battle* battle = BattleMeant(game, id);
  if (battle == nullptr) return std::nullopt;
  if (battle->id != id) return AboutBattle(game, *battle);
  Games games(game, *battle);
  games.AddCounted();
  for (const Report& report : battle->reports) games.Add(report);
  return games.AsQuestion();
}

std::optional<Question> ClosingQuestion(const GameView& game, const std::string& id) {
  const Battle* battle = BattleMeant(game, id);
  if (battle == nullptr) return std::nullopt;
  Games games(game, *battle);
  games.AddCounted();
  return games.AsQuestion();
}

std::optional<Question> ProposalQuestion(const GameView& game, const std::string& id) {
  const Battle* battle = BattleMeant(game, id);
  if (battle == nullptr || game.seat().empty()) return std::nullopt;
  std::set<int> asked;
  for (const auto& [seat, games] : battle->games_proposed) {
    if (seat != game.seat()) asked.insert(games);
  }
  if (asked.empty()) return std::nullopt;
  std::vector<std::string> numbers;
  numbers.reserve(asked.size());
  for (const int games : asked) numbers.push_back(Count(games, "game"));
  return Question{
      absl::StrCat(battle->id, ": ", absl::StrJoin(asked, " ")),
      absl::StrCat("the offer to play ", TitleOf(game, *battle), " as ", Listed(numbers, "or"))};
}

}  // namespace muster::rules::battles
