// Treaties: proposed by one country and accepted by the others, with a length and a penalty.

#include "absl/strings/str_join.h"
#include "base/name_lookup.h"
#include "muster/limits.h"
#include "rules/conquest/rules.h"
#include "rules/kit/verbs/checks.h"
#include "rules/kit/view/builders.h"
#include "text/english.h"

namespace muster::rules::conquest {
namespace {

constexpr int kLongestTreaty = 1'000;
constexpr int kMostTreaties = 32;

void EndTreaty(GameUpdate& update, const std::string& treaty, pb::Lapse lapse) {
  update.EmitPublic(Make<pb::TreatyEnded>({.treaty = treaty, .lapse = lapse}));
}

// Proposing.

absl::Status CheckMayPropose(const GameView& game) {
  const auto made = std::ranges::count_if(Board(game).state().treaties, [&](const Treaty& treaty) {
    return treaty.members.front() == game.seat();
  });
  if (made < kMostTreaties) return absl::OkStatus();
  return Refuse("TOO_MANY", "a country may have ", kMostTreaties, " treaties of its own proposing");
}

absl::Status CheckProposal(const GameView& game, const pb::ProposeTreaty& proposal) {
  RETURN_IF_ERROR(CheckLabel("name", proposal.name()));
  RETURN_IF_ERROR(CheckRange("turns", proposal.turns(), 1, kLongestTreaty));
  RETURN_IF_ERROR(CheckRange("penalty", proposal.penalty(), 1, limits::kPoints));
  if (proposal.terms_only() && !proposal.has_terms()) {
    return Invalid("MISSING_FIELD", "a treaty that is no pact needs its terms written out")
        .Field("terms");
  }
  if (proposal.partners().empty()) {
    return Invalid("MISSING_FIELD", "a treaty needs a partner")
        .Field("partners")
        .TryTyping("partners.0.seat=SEAT");
  }
  std::set<std::string> members = {game.seat()};
  for (int row = 0; const pb::Partner& partner : proposal.partners()) {
    const std::string key = RowKey("partners", row++, "seat");
    RETURN_IF_ERROR(CheckNotOut(game, partner.seat(), key));
    if (members.insert(partner.seat()).second) continue;
    return Invalid("REPEATED_ROW",
                   WithVerb(game.NameOf(partner.seat()), "is in the treaty already"))
        .Field(key);
  }
  return absl::OkStatus();
}

void OfferProposal(const GameView& game, const pb::ProposeTreaty& so_far, FormBuilder& form) {
  const std::vector<std::string> countries = Board(game).Countries();
  pb::ProposeTreaty proposal;
  form.Option(proposal, absl::OkStatus());
  proposal.set_terms_only(true);
  if (so_far.has_terms()) form.Option(proposal, absl::OkStatus());
  form.Range("turns", 1, kLongestTreaty);
  form.Range("penalty", 1, limits::kPoints);
  form.Range("partners", 1, std::ssize(countries) - 1);
  for (int row = 0; row <= so_far.partners_size(); ++row) {
    for (const std::string& seat : countries) {
      const bool elsewhere = seat != RowAt(so_far.partners(), row).seat() &&
                             std::ranges::count(so_far.partners(), seat, &pb::Partner::seat) > 0;
      if (seat == game.seat() || elsewhere) continue;
      form.Choice(RowKey("partners", row, "seat"), {seat, game.NameOf(seat)});
    }
  }
}

void Propose(GameUpdate& update, const pb::ProposeTreaty& proposal) {
  const State& state = Board(update).state();
  auto proposed = Make<pb::TreatyProposed>(
      {.treaty = FreeId(IdFrom(proposal.name()),
                        [&](const std::string& id) {
                          return std::ranges::count(state.treaties, id, &Treaty::id) > 0 ||
                                 std::ranges::any_of(
                                     state.past_treaties.items(),
                                     [&](const PastTreaty& past) { return past.treaty.id == id; });
                        }),
       .name = proposal.name()});
  proposed.add_members(update.seat());
  for (const pb::Partner& partner : proposal.partners()) proposed.add_members(partner.seat());
  proposed.set_turns(proposal.turns());
  proposed.set_penalty(proposal.penalty());
  proposed.set_pact(!proposal.terms_only());
  proposed.set_terms(proposal.terms());
  update.EmitPublic(proposed);
}

// Answering.

// A treaty that is offered again under its name gets another id, "pact-2". So where there is no
// treaty with this id, it means a namesake that is or is not `in_force`. Null if there is neither.
const Treaty* TreatyMeant(const GameView& game, const std::string& id, bool in_force) {
  const Treaty* namesake = nullptr;
  const std::string stem = id.substr(0, id.find_last_not_of("0123456789") + 1);
  for (const Treaty& treaty : Board(game).state().treaties) {
    if (treaty.id == id) return &treaty;
    const bool ours = game.seat().empty() || treaty.Binds(game.seat());
    if (ours && treaty.in_force() == in_force && stem == IdFrom(treaty.name) + "-") {
      namesake = &treaty;
    }
  }
  return namesake;
}

std::string LengthAndPenaltyOf(const Treaty& treaty) {
  return absl::StrCat(treaty.pact ? "a pact" : "no pact", " for ", Count(treaty.turns, "turn"),
                      " with a penalty of ", Count(treaty.penalty, "point"));
}

std::string TermsOf(const Treaty& treaty) {
  return absl::StrCat(LengthAndPenaltyOf(treaty), treaty.terms.empty() ? "" : ": ", treaty.terms);
}

template <bool kInForce, typename Command>
std::optional<Question> TreatyAnswered(const GameView& game, const Command& command) {
  const Treaty* treaty = TreatyMeant(game, command.treaty(), kInForce);
  if (treaty == nullptr) return std::nullopt;
  const std::string words = InFull(game, *treaty);
  return Question{absl::StrCat(absl::StrJoin(treaty->members, " "), " ", words), words};
}

template <typename Answer>
void OfferAnswer(const GameView& game, const Answer&, FormBuilder& form) {
  for (const Treaty& treaty : Board(game).state().treaties) {
    Answer answer;
    answer.set_treaty(treaty.id);
    if (treaty.Binds(game.seat()) && !treaty.in_force()) {
      form.Option(answer, {.cost = TermsOf(treaty)});
    }
  }
}

absl::Status CheckAccept(const GameView& game, const pb::AcceptTreaty& accept) {
  const Treaty& treaty = TreatyOf(Board(game), accept.treaty());
  if (treaty.awaited.contains(game.seat())) return absl::OkStatus();
  return Refuse("NOT_AWAITED", treaty.name, " does not wait for you")
      .Rule(kTreatiesRule)
      .Field("treaty");
}

void Accept(GameUpdate& update, const pb::AcceptTreaty& accept) {
  const Board board(update);
  auto accepted = Make<pb::TreatyAccepted>({.treaty = accept.treaty(), .seat = update.seat()});
  if (TreatyOf(board, accept.treaty()).awaited.size() == 1) {
    accepted.set_first_turn(update.turn() +
                            (board.state().phase == pb::PHASE_BETWEEN_TURNS ? 1 : 0));
  }
  update.EmitPublic(accepted);
}

absl::Status CheckDecline(const GameView& game, const pb::DeclineTreaty& decline) {
  const Treaty& treaty = TreatyOf(Board(game), decline.treaty());
  if (treaty.Binds(game.seat()) && !treaty.in_force()) return absl::OkStatus();
  return Refuse("CANNOT_DECLINE", treaty.name, treaty.in_force() ? " is in force" : " is not yours")
      .Rule(kTreatiesRule)
      .Field("treaty");
}

void Decline(GameUpdate& update, const pb::DeclineTreaty& decline) {
  EndTreaty(update, decline.treaty(), pb::LAPSE_DECLINED);
}

// A referee's word that one was broken.

absl::Status CheckBreach(const GameView& game, const pb::DeclareBreach& breach) {
  const Treaty& treaty = TreatyOf(Board(game), breach.treaty());
  if (!treaty.in_force())
    return Refuse("NOT_IN_FORCE", treaty.name, " is only proposed").Field("treaty");
  if (breach.breaker() != breach.injured() && treaty.Binds(breach.breaker()) &&
      treaty.Binds(breach.injured())) {
    return absl::OkStatus();
  }
  return Refuse("NOT_A_MEMBER", "the breaker and the injured party are two members of ",
                treaty.name)
      .Rule(kTreatiesRule)
      .TryTyping("muster table treaties");
}

void OfferBreach(const GameView& game, const pb::DeclareBreach&, FormBuilder& form) {
  for (const Treaty& treaty : Board(game).state().treaties) {
    for (const std::string& breaker : treaty.members) {
      for (const std::string& injured : treaty.members) {
        if (breaker != injured)
          form.Option(Make<pb::DeclareBreach>(
              {.treaty = treaty.id, .breaker = breaker, .injured = injured}));
      }
    }
  }
}

void DeclareBreach(GameUpdate& update, const pb::DeclareBreach& breach) {
  Punish(update, {{breach.treaty(), breach.breaker(), breach.injured()}});
}

}  // namespace

std::string InFull(const GameView& game, const Treaty& treaty) {
  std::vector<std::string> members = treaty.members;
  for (std::string& member : members) member = game.NameOf(member);
  return absl::StrCat(treaty.name, " between ", Listed(members), ", ", TermsOf(treaty));
}

std::vector<Verb> TreatyVerbs() {
  return {
      VerbOf<pb::ProposeTreaty>{.available = CheckMayPropose,
                                .check = CheckProposal,
                                .offer = OfferProposal,
                                .perform = Propose},
      VerbOf<pb::AcceptTreaty>{.check = CheckAccept,
                               .offer = OfferAnswer,
                               .answers = TreatyAnswered<false>,
                               .agrees = true,
                               .perform = Accept},
      VerbOf<pb::DeclineTreaty>{.check = CheckDecline,
                                .offer = OfferAnswer,
                                .answers = TreatyAnswered<false>,
                                .agrees = true,
                                .perform = Decline},
      VerbOf<pb::DeclareBreach>{.giver = v1::GIVER_REFEREE,
                                .check = CheckBreach,
                                .offer = OfferBreach,
                                .answers = TreatyAnswered<true>,
                                .perform = DeclareBreach},
  };
}

const Treaty& TreatyOf(const Board& board, const std::string& id) {
  const std::vector<Treaty>& treaties = board.state().treaties;
  return treaties.at(std::ranges::find(treaties, id, &Treaty::id) - treaties.begin());
}

// The others keep to it, if two are left.
void LeaveTreaty(GameUpdate& update, const std::string& treaty, const std::string& seat,
                 pb::Lapse lapse) {
  const Board board(update);
  if (std::ranges::count(board.state().treaties, treaty, &Treaty::id) == 0) return;
  const Treaty& known = TreatyOf(board, treaty);
  if (!known.Binds(seat)) return;
  if (known.members.size() == 2 || !known.in_force()) return EndTreaty(update, treaty, lapse);
  update.EmitPublic(Make<pb::TreatyLeft>({.treaty = treaty, .seat = seat}));
}

void LeaveTreaties(GameUpdate& update, const std::string& seat) {
  for (const Treaty& treaty : std::vector(Board(update).state().treaties)) {
    LeaveTreaty(update, treaty.id, seat, pb::LAPSE_COUNTRY_OUT);
  }
}

void RenderTreatyOffers(const GameView& game, v1::View& view) {
  for (const Treaty& treaty : Board(game).state().treaties) {
    const std::string what =
        absl::StrCat("answer ", Possessive(game.NameOf(treaty.members.front())), " offer of ",
                     treaty.name, ", ", LengthAndPenaltyOf(treaty));
    for (const std::string& seat : treaty.awaited)
      Prefill(AddOffer(view, seat, what, {"accept-treaty", "decline-treaty"}), "treaty", treaty.id);
  }
}

void ExpireTreaties(GameUpdate& update) {
  for (const Treaty& treaty : std::vector(Board(update).state().treaties)) {
    if (treaty.in_force() && treaty.last_turn() <= update.turn()) {
      EndTreaty(update, treaty.id, pb::LAPSE_EXPIRED);
    }
  }
}

}  // namespace muster::rules::conquest
