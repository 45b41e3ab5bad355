// Challenges, and games that a referee arranges one at a time.

#include <algorithm>

#include "rules/club/games.h"
#include "rules/club/scripted/hooks.h"
#include "rules/club/things.h"

namespace muster::rules::club {
namespace {

std::string ChallengeId(const std::string& seat, const std::string& opponent) {
  return absl::StrCat(seat, ":", opponent);
}

absl::Status CheckMayChallenge(const GameView& game, const std::string& opponent) {
  RETURN_IF_ERROR(CheckMayMeet(game, game.seat(), opponent, "opponent"));
  const SharedMap<Challenge>& challenges = StateOf(game).challenges;
  for (const std::string& id :
       {ChallengeId(game.seat(), opponent), ChallengeId(opponent, game.seat())}) {
    if (const Challenge* made = challenges.Find(id)) {
      return Refuse("ALREADY_CHALLENGED", ChallengeInWords(game, *made), " has yet to be answered")
          .Field("opponent");
    }
  }
  int made = 0;
  for (auto own = challenges.WithPrefix(ChallengeId(game.seat(), "")); !own.empty(); ++own) ++made;
  if (made < kMostOpenGames) return absl::OkStatus();
  return Refuse("TOO_MANY", "you have ", kMostOpenGames, " challenges with no answer")
      .Field("opponent");
}

absl::Status CheckTerms(const GameView& game, const Challenge& challenge) {
  if (!challenge.stake.empty())
    RETURN_IF_ERROR(CheckStake(game, challenge.stake, challenge.seat, challenge.opponent));
  return CheckChallengeRules(game, challenge);
}

absl::Status CheckChallenge(const GameView& game, const pb::Challenge& challenge) {
  RETURN_IF_ERROR(CheckMayChallenge(game, challenge.opponent()));
  return CheckTerms(game, {game.seat(), challenge.opponent(), challenge.stake()});
}

// The club's rules may call for a stake.
absl::Status CheckAnyTerms(const GameView& game, const std::string& opponent) {
  RETURN_IF_ERROR(CheckMayChallenge(game, opponent));
  absl::Status with_none = CheckTerms(game, {game.seat(), opponent});
  if (with_none.ok() || DetailOf(with_none).field() != "stake") return with_none;
  for (const std::string& owner : {opponent, game.seat(), std::string()}) {
    for (const std::string& stake : ThingsOf(game, owner)) {
      if (CheckTerms(game, {game.seat(), opponent, stake}).ok()) return absl::OkStatus();
    }
  }
  return with_none;
}

std::vector<Name> PlayersBut(const GameView& game, const std::string& seat) {
  std::vector<Name> players = Players(game);
  std::erase_if(players, [&](const Name& player) { return player.id == seat; });
  return players;
}

void OfferChallenge(const GameView& game, const pb::Challenge& so_far, FormBuilder& form) {
  form.Choices("opponent", PlayersBut(game, game.seat()),
               std::bind_front(CheckAnyTerms, std::cref(game)));
  const auto by_the_rules = [&](const std::string& stake) {
    return CheckChallengeRules(game, {game.seat(), so_far.opponent(), stake});
  };
  const auto is_of_stake = [](const pb::Condition& condition) {
    return Mentions(condition.that(), "stake");
  };
  // The field shows from the first if the rules have anything to say of it.
  if (so_far.opponent().empty() &&
      std::ranges::any_of(SettingsOf(game).require().challenge(), is_of_stake))
    return;
  if (!so_far.opponent().empty() && !by_the_rules("").ok()) form.Require("stake");
  OfferStakes(game, game.seat(), so_far.opponent(), so_far.stake(), form, by_the_rules);
}

void MakeChallenge(GameUpdate& update, const pb::Challenge& challenge) {
  update.EmitPublic(
      Make<pb::Challenged>({.challenge = ChallengeId(update.seat(), challenge.opponent()),
                            .seat = update.seat(),
                            .opponent = challenge.opponent(),
                            .stake = challenge.stake()}));
}

void EndChallenge(GameUpdate& update, const std::string& id, pb::Answer answer) {
  const Challenge challenge = StateOf(update).challenges.Get(id);
  update.EmitPublic(Make<pb::ChallengeEnded>(
      {.challenge = id, .seat = challenge.seat, .opponent = challenge.opponent, .answer = answer}));
  // Nobody answers for declining what they could not have accepted.
  if (answer == pb::ANSWER_DECLINED && CheckTerms(update, challenge).ok())
    RunDeclineHook(update, challenge);
}

bool IsToGive(const GameView& game, const Challenge& challenge, pb::Answer answer) {
  if (answer != pb::ANSWER_WITHDRAWN) return challenge.opponent == game.seat();
  return challenge.seat == game.seat() || game.by_referee();
}

absl::Status CheckAnswer(const GameView& game, pb::Answer answer, const std::string& id) {
  const Challenge challenge = StateOf(game).challenges.Get(id);
  if (!IsToGive(game, challenge, answer)) {
    return Refuse("NOT_YOURS", ChallengeInWords(game, challenge), " is not yours to ",
                  answer == pb::ANSWER_WITHDRAWN ? "withdraw" : "answer")
        .Field("challenge");
  }
  if (answer != pb::ANSWER_ACCEPTED) return absl::OkStatus();
  RETURN_IF_ERROR(CheckMayMeet(game, challenge.opponent, challenge.seat, "challenge"));
  return CheckTerms(game, challenge);
}

// The stake as the one challenged can see it, so that it is not emptied while they decide.
std::string TermsOf(const GameView& game, const Challenge& challenge) {
  std::string terms = game.map().OwnerOf(challenge.stake);
  for (const std::string& id :
       challenge.stake.empty() ? std::vector<std::string>() : WithContents(game, challenge.stake)) {
    if (!IsSecret(id)) terms = PairKey(terms, id);
  }
  return terms;
}

// The three verbs that end a challenge have this in common.
template <typename Command, pb::Answer kAnswer>
VerbOf<Command> AnsweringVerb(v1::Giver giver) {
  return {.giver = giver,
          .check =
              [](const GameView& game, const Command& command) {
                return CheckAnswer(game, kAnswer, command.challenge());
              },
          .offer =
              [](const GameView& game, const Command&, FormBuilder& form) {
                std::vector<Name> own;
                for (const auto& [id, challenge] : StateOf(game).challenges) {
                  if (IsToGive(game, challenge, kAnswer))
                    own.push_back({id, ChallengeInWords(game, challenge)});
                }
                form.Choices("challenge", own,
                             std::bind_front(CheckAnswer, std::cref(game), kAnswer));
              },
          .answers = [](const GameView& game, const Command& command) -> std::optional<Question> {
            const Challenge* challenge = StateOf(game).challenges.Find(command.challenge());
            if (challenge == nullptr) return std::nullopt;
            return Question{TermsOf(game, *challenge), ChallengeInWords(game, *challenge)};
          },
          .agrees = kAnswer == pb::ANSWER_ACCEPTED,
          .perform =
              [](GameUpdate& update, const Command& command) {
                EndChallenge(update, command.challenge(), kAnswer);
              }};
}

Verb AcceptingVerb() {
  auto verb = AnsweringVerb<pb::AcceptChallenge, pb::ANSWER_ACCEPTED>(v1::GIVER_SEAT);
  verb.assign = [](const GameView& game, const Parts& present, const pb::AcceptChallenge&,
                   pb::AcceptChallenge& accept) {
    const Challenge challenge = StateOf(game).challenges.Get(accept.challenge());
    accept.set_id(IdForGame(game, present, challenge.seat, challenge.opponent, accept.id()));
  };
  verb.check = [](const GameView& game, const pb::AcceptChallenge& accept) -> absl::Status {
    RETURN_IF_ERROR(CheckAnswer(game, pb::ANSWER_ACCEPTED, accept.challenge()));
    const Challenge challenge = StateOf(game).challenges.Get(accept.challenge());
    return accept.has_id() ? CheckGameId(game, challenge.seat, challenge.opponent, accept.id())
                           : absl::OkStatus();
  };
  verb.perform = [](GameUpdate& update, const pb::AcceptChallenge& accept) {
    const Challenge challenge = StateOf(update).challenges.Get(accept.challenge());
    EndChallenge(update, accept.challenge(), pb::ANSWER_ACCEPTED);
    OpenGame(update, accept.id(), {{challenge.seat}, {challenge.opponent}}, challenge.stake,
             pb::CAUSE_INCIDENTAL);
  };
  return verb;
}

void AssignArranged(const GameView& game, const Parts& present, const pb::Arrange&,
                    pb::Arrange& arrange) {
  arrange.set_id(IdForGame(game, present, arrange.side(), arrange.opponent(), arrange.id()));
}

absl::Status CheckArrange(const GameView& game, const pb::Arrange& arrange) {
  RETURN_IF_ERROR(CheckNotOut(game, arrange.side(), "side"));
  RETURN_IF_ERROR(CheckMayMeet(game, arrange.side(), arrange.opponent(), "opponent"));
  if (arrange.has_id())
    RETURN_IF_ERROR(CheckGameId(game, arrange.side(), arrange.opponent(), arrange.id()));
  return arrange.has_stake() ? CheckStake(game, arrange.stake(), arrange.side(), arrange.opponent())
                             : absl::OkStatus();
}

void OfferArrange(const GameView& game, const pb::Arrange& so_far, FormBuilder& form) {
  form.Choices("side", Players(game),
               [&](const std::string& side) { return CheckMayMeet(game, side, "", "side"); });
  form.Choices("opponent", PlayersBut(game, so_far.side()));
  OfferStakes(game, so_far.side(), so_far.opponent(), so_far.stake(), form);
}

void Arrange(GameUpdate& update, const pb::Arrange& arrange) {
  OpenGame(update, arrange.id(), {{arrange.side()}, {arrange.opponent()}}, arrange.stake(),
           pb::CAUSE_UNSPECIFIED);
}

}  // namespace

std::string ChallengeInWords(const GameView& game, const Challenge& challenge) {
  return absl::StrCat(Possessive(game.NameOf(challenge.seat)), " challenge to ",
                      game.NameOf(challenge.opponent),
                      challenge.stake.empty() ? "" : " for " + ThingName(game, challenge.stake));
}

void WithdrawChallengesOf(GameUpdate& update, const std::string& seat) {
  const SharedMap<Challenge> challenges = StateOf(update).challenges;
  for (const auto& [id, challenge] : challenges) {
    if (challenge.seat == seat || challenge.opponent == seat)
      EndChallenge(update, id, pb::ANSWER_WITHDRAWN);
  }
}

std::vector<Verb> ChallengeVerbs() {
  return {
      VerbOf<pb::Challenge>{
          .check = CheckChallenge, .offer = OfferChallenge, .perform = MakeChallenge},
      AcceptingVerb(),
      AnsweringVerb<pb::DeclineChallenge, pb::ANSWER_DECLINED>(v1::GIVER_SEAT),
      AnsweringVerb<pb::WithdrawChallenge, pb::ANSWER_WITHDRAWN>(v1::GIVER_SEAT_OR_REFEREE),
      VerbOf<pb::Arrange>{.giver = v1::GIVER_REFEREE,
                          .available = CheckTwoPlayers,
                          .assign = AssignArranged,
                          .check = CheckArrange,
                          .offer = OfferArrange,
                          .perform = Arrange},
  };
}

}  // namespace muster::rules::club
