// What the sections of a club's campaign share. Each section is a file in this folder.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "base/name_lookup.h"
#include "base/status.h"
#include "muster/limits.h"
#include "rules/club/club.h"
#include "rules/club/ids.h"
#include "rules/club/limits.h"
#include "rules/kit/battles/battles.h"
#include "rules/kit/verbs/checks.h"
#include "rules/kit/verbs/overrides.h"
#include "rules/kit/verbs/verb.h"
#include "text/english.h"
#include "text/names.h"

namespace muster::rules::club {

inline const pb::Settings& SettingsOf(const GameView& game) { return Club::In(game).settings(); }
inline const State& StateOf(const GameView& game) { return Club::In(game).state(); }
inline const Catalogue& CatalogueOf(const GameView& game) { return Club::In(game).catalogue(); }

std::vector<Verb> ReportingVerbs();
std::vector<Verb> RulingVerbs();
std::vector<Verb> ChallengeVerbs();
std::vector<Verb> PairingVerbs();
std::vector<Verb> ScoringVerbs();
std::vector<Verb> PurseVerbs();
std::vector<Verb> MakingVerbs();
std::vector<Verb> ValueVerbs();
std::vector<Verb> MovingVerbs();
std::vector<Verb> RosterVerbs();
std::vector<Verb> RollingVerbs();
std::vector<Verb> DeckVerbs();
std::vector<Verb> PlayerVerbs();
std::vector<Verb> RoundVerbs();
std::vector<Verb> GoVerbs();
std::vector<Verb> EndingVerbs();
std::vector<Verb> ActionVerbs(const pb::Settings& settings);

// The values that settings.proto lists for a setting.
std::vector<std::string> ChoicesOf(const google::protobuf::Descriptor& type,
                                   const std::string& setting);

template <typename Rows>
std::vector<Name> NamesOfRows(const Rows& rows) {
  std::vector<Name> names;
  names.reserve(rows.size());
  for (const auto& row : rows) names.push_back({row.id(), NameOfRow(row)});
  return names;
}

// OK if any of `names` is, and otherwise the first refusal, or `none` if there are no names.
absl::Status CheckAny(const std::vector<Name>& names, const FormBuilder::Judge& judge,
                      const absl::Status& none);

// Players.

// Those who have not left.
std::vector<Name> Players(const GameView& game);
// The name of its team; empty for none.
const std::string& TeamOfSeat(const GameView& game, const std::string& seat);

// The player that a command is for: the one in its `side=`, or else the one who gives it.
template <typename Command>
const std::string& SideIn(const GameView& game, const Command& command) {
  return command.side().empty() ? game.seat() : command.side();
}
// Refuses if `side` is empty or has left, or if a player has named another.
absl::Status CheckActsFor(const GameView& game, const std::string& side);
// Fills in a form's `side` field, which only a referee's has.
void OfferSide(const GameView& game, FormBuilder& form, const FormBuilder::Judge& judge = {});

// Currencies.

// The lowest balance that spending may lead to.
int64_t FloorOf(const pb::Currency& currency);
// Moves an amount that has been found possible. With no `from` it is gained, and with no `to`
// spent.
void Pay(GameUpdate& update, const std::string& from, const std::string& to,
         const std::string& currency, int64_t amount, const std::string& why);
// Gives `seats` what a player starts with, and this round's allowance.
void PayNewcomers(GameUpdate& update, const pb::Currency& currency,
                  const std::vector<std::string>& seats);
// Does that for each currency that nobody has had any of.
void OpenNewCurrencies(GameUpdate& update);
void PayAllowances(GameUpdate& update);
void ExpireCurrencies(GameUpdate& update);

// Decks.

// How many cards it has in all.
int64_t SizeOf(const pb::Deck& deck);

// Rounds.

// "Round 2: The Thaw", or "Open play" in a campaign with no rounds.
std::string RoundTitle(const GameView& game);
// The end of this round's last day, if it has one.
Deadline EndOfRound(const GameView& game);
// Begins the first phase of a round whose turn has begun.
void OpenRound(GameUpdate& update);
// Opens sealed orders, and ends phases and the campaign, for as long as the rules say so.
void MoveOnByTheRules(GameUpdate& update);
void AwaitNextPhaseOrRound(const GameView& game, v1::View& view);
// A day as the settings give it, or nothing if it is none.
std::optional<absl::CivilDay> DayOf(const std::string& text);

// Goes and sealed orders within a phase.

// Null if there is none.
const pb::Phase* PresentPhase(const GameView& game);
// `called` is the verb in words.
absl::Status CheckPhaseAllows(const GameView& game, const Verb& verb, const std::string& called);
// Sets the order of play and asks for sealed orders, if the phase that has begun has them.
void BeginGoes(GameUpdate& update);
// For a player who joins or comes back.
void AskLateOrders(GameUpdate& update, const std::string& seat);
bool IsGatheringOrders(const GameView& game);
void EndGo(GameUpdate& update);
void AwaitGoes(const GameView& game, v1::View& view);

// The ending.

// Refuses while a report waits that could change who leads.
absl::Status CheckNoReportWaits(const GameView& game);
void EndByStandings(GameUpdate& update, const std::string& way);
void EndIfWonOnPoints(GameUpdate& update);

}  // namespace muster::rules::club
