#include "rules/kit/battles/questions.h"

#include "absl/strings/str_join.h"
#include "base/words.h"
#include "rules/kit/battles/verbs.h"

namespace muster::rules::battles {
namespace {

// Null if there is none that is still to be decided.
const Battle* BattleMeant(const Scene& scene, const std::string& id) {
  const std::vector<Battle>& open = Battles::In(scene).open();
  auto battle = std::ranges::find(open, id, &Battle::id);
  if (battle == open.end()) {
    battle = std::ranges::find_if(
        open, [&](const Battle& other) { return id.starts_with(other.place + "-turn-"); });
  }
  return battle == open.end() || battle->decided() ? nullptr : &*battle;
}

Question AboutBattle(const Scene& scene, const Battle& battle) {
  return {battle.id, absl::StrCat(TitleOf(scene, battle), " (", battle.id, ")")};
}

// The result is part of it, since a report that is undone leaves its version to the next.
std::string IdentityOf(const Result& game) {
  return absl::StrCat(game.game, " ", game.version, " ", game.author, " ",
                      PublicPartOf(game).ShortDebugString());
}

// Some games of one battle, as a question.
class Games {
 public:
  Games(const Scene& scene, const Battle& battle) : scene_(scene), battle_(battle) {}

  void Add(const Report& report) {
    identities_.insert(IdentityOf(report.result));
    words_.push_back(ReportInWords(scene_, battle_, report));
  }

  void AddCounted() {
    for (const Result& game : battle_.counted) {
      identities_.insert(IdentityOf(game));
      words_.push_back(absl::StrCat("game ", game.game, " of ", TitleOf(scene_, battle_), " (",
                                    ResultInWords(scene_, battle_, PublicPartOf(game)), ")"));
    }
  }

  bool empty() const { return words_.empty(); }

  std::optional<Question> AsQuestion() const {
    if (empty()) return std::nullopt;
    return Question{absl::StrCat(battle_.id, ": ", absl::StrJoin(identities_, "; ")),
                    Listed(words_)};
  }

 private:
  const Scene& scene_;
  const Battle& battle_;
  std::set<std::string> identities_;
  std::vector<std::string> words_;
};

}  // namespace

std::optional<Question> BattleQuestion(const Scene& scene, const std::string& id) {
  const Battle* battle = BattleMeant(scene, id);
  if (battle == nullptr) return std::nullopt;
  return AboutBattle(scene, *battle);
}

std::optional<Question> GameQuestion(const Scene& scene, const std::string& id, NamedGame named) {
  std::optional<Question> report = named ? ReportQuestion(scene, id, "", named) : std::nullopt;
  return report ? report : BattleQuestion(scene, id);
}

std::optional<Question> ReportQuestion(const Scene& scene, const std::string& id,
                                       const std::string& seat, NamedGame named) {
  const Battle* battle = BattleMeant(scene, id);
  if (battle == nullptr) return std::nullopt;
  Games all(scene, *battle);
  Games waiting(scene, *battle);
  for (const Report& report : battle->reports) {
    if (named && report.result.game != *named) continue;
    all.Add(report);
    if (!report.agreed.contains(seat)) waiting.Add(report);
  }
  // A report that the seat stands by comes back to it if the other side changes it.
  return (waiting.empty() ? all : waiting).AsQuestion();
}

std::optional<Question> RulingQuestion(const Scene& scene, const std::string& id) {
  const Battle* battle = BattleMeant(scene, id);
  if (battle == nullptr) return std::nullopt;
  if (battle->id != id) return AboutBattle(scene, *battle);
  Games games(scene, *battle);
  games.AddCounted();
  for (const Report& report : battle->reports) games.Add(report);
  return games.AsQuestion();
}

std::optional<Question> ClosingQuestion(const Scene& scene, const std::string& id) {
  const Battle* battle = BattleMeant(scene, id);
  if (battle == nullptr) return std::nullopt;
  Games games(scene, *battle);
  games.AddCounted();
  return games.AsQuestion();
}

std::optional<Question> ProposalQuestion(const Scene& scene, const std::string& id) {
  const Battle* battle = BattleMeant(scene, id);
  if (battle == nullptr || scene.seat().empty()) return std::nullopt;
  std::set<int> asked;
  for (const auto& [seat, games] : battle->games_proposed) {
    if (seat != scene.seat()) asked.insert(games);
  }
  if (asked.empty()) return std::nullopt;
  std::vector<std::string> numbers;
  numbers.reserve(asked.size());
  for (const int games : asked) numbers.push_back(Count(games, "game"));
  return Question{
      absl::StrCat(battle->id, ": ", absl::StrJoin(asked, " ")),
      absl::StrCat("the offer to play ", TitleOf(scene, *battle), " as ", Listed(numbers, "or"))};
}

}  // namespace muster::rules::battles
