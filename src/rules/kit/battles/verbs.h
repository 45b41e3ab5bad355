// The verbs of battle reporting, and what they share.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "rules/kit/battles/battles.h"

namespace muster::rules::battles {

inline constexpr char kReportingRule[] = "Reporting a battle";

std::vector<Verb> SchedulingVerbs();
std::vector<Verb> ReportingVerbs(BattleOptions rules, bool with_fallen);
std::vector<Verb> AnsweringVerbs(bool with_fallen);
std::vector<Verb> RulingVerbs(BattleOptions rules);

using MajorRows = google::protobuf::RepeatedPtrField<pb::Major>;
using LossRows = google::protobuf::RepeatedPtrField<pb::Loss>;

absl::Status CheckUndecided(const GameView& game, const Battle& battle);

// The result that `winner=` and the rows of a command give.
absl::StatusOr<Result> ReadResult(const GameView& game, const Battle& battle,
                                  const std::string& winner, const LossRows& losses,
                                  const MajorRows& major);
pb::Result PublicPartOf(const Result& result);

// "a win for Chaos; The Army of Reikland lost 300 points", and its second half.
std::string ResultInWords(const GameView& game, const Battle& battle, const pb::Result& result);
std::string LossesInWords(const GameView& game, const LossRows& losses);

// "game 2 of the battle at Praag", or the battle's title if no number is called for.
std::string GameTitleOf(const GameView& game, const Battle& battle, const Report& report);
// "Chaos's report, by Ada, of game 2 of the battle at Praag (a draw)".
std::string ReportInWords(const GameView& game, const Battle& battle, const Report& report);
// Whether it goes by its game's number. A lone report of the original edition does not.
bool IsNumbered(const Battle& battle, const Report& report);

// Those whom `seat` fights: "the East and the West".
std::string OpponentsInWords(const GameView& game, const Battle& battle, const std::string& seat);

// "Chaos has no army in the battle at Praag".
std::string NotInWords(const GameView& game, const Battle& battle, const std::string& seat);

// "Crushing, Ash 24, Birch 10". Empty if there is no grade and no score.
std::string MarginInWords(const GameView& game, const std::string& grade,
                          const std::map<std::string, int64_t>& scores);

// "Chaos", or "the North and the East" if `seat` has team-mates.
std::string TeamInWords(const GameView& game, const std::vector<Side>& sides,
                        const std::string& seat);

// What `winner=` can be.
std::vector<std::string> Outcomes(const Battle& battle);

// Fills in a form's `major` rows with the sides that `winner` beat.
void OfferGrades(const GameView& game, const Battle& battle, const std::string& winner,
                 const MajorRows& rows, FormBuilder& form);

// Fills in a form's `losses` rows with the armies of every side but `except`.
void OfferLosses(const GameView& game, const Battle& battle, const std::string& except,
                 const LossRows& rows, FormBuilder& form);

}  // namespace muster::rules::battles
