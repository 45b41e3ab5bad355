// What each event does to the state.

#include <algorithm>
#include <set>
#include <stdexcept>

#include "rules/club/ids.h"
#include "rules/club/rules.h"

namespace muster::rules::club {
namespace {

void CountThing(const std::string& id, const Thing& thing, int change, State& state) {
  const std::string key = CountKey(id, thing.owner);
  const int count = state.counts.Get(key) + change;
  count == 0 ? state.counts.Erase(key) : state.counts.Set(key, count);
  if (!IsSecret(id)) state.public_things += change;
}

void List(const std::string& id, Thing thing, State& state) {
  CountThing(id, thing, 1, state);
  state.owned.Set(PairKey(thing.owner, id), true);
  state.by_kind.Set(PairKey(thing.kind, PairKey(thing.owner, id)), true);
  if (!thing.at.empty()) state.pieces.Set(PairKey(thing.at, id), true);
  if (!thing.inside.empty()) state.contents.Set(PairKey(thing.inside, id), true);
  state.things.Set(id, std::move(thing));
}

// Takes it out of the indexes.
Thing Unlist(const std::string& id, State& state) {
  Thing thing = Existing(state, id);
  CountThing(id, thing, -1, state);
  state.owned.Erase(PairKey(thing.owner, id));
  state.by_kind.Erase(PairKey(thing.kind, PairKey(thing.owner, id)));
  state.pieces.Erase(PairKey(thing.at, id));
  state.contents.Erase(PairKey(thing.inside, id));
  return thing;
}

template <typename Change>
void UpdateRecords(const std::string& seat, const std::string& team, State& state,
                   const Change& change) {
  state.records.Update(seat, change);
  if (team.empty()) return;
  state.records.Update(TeamKey(team), [&](Record& record) {
    record.team = team;
    change(record);
  });
}

void NoteMeetings(const pb::GameScored& scored, const pb::Scoring& side, State& state) {
  std::set<std::string> pairs;
  for (const pb::Scoring& other : scored.sides()) {
    if (std::ranges::count(side.opponents(), other.seat()) == 0) continue;
    pairs.insert(PairKey(side.seat(), other.seat()));
    if (side.team().empty() || other.team().empty() ||
        TeamKey(side.team()) == TeamKey(other.team()))
      continue;
    pairs.insert(PairKey(TeamKey(side.team()), TeamKey(other.team())));
  }
  for (const std::string& pair : pairs) {
    state.meetings.Update(pair, [&](Meetings& meetings) {
      ++meetings.games;
      meetings.points += side.points();
    });
  }
}

class Applier {
 public:
  Applier(int round, State& state) : round_(round), state_(state) {}

  void Apply(const pb::PlayerJoined& joined) {
    state_.left.Erase(joined.seat());
    UseId(series::kSeats, joined.seat(), state_);
  }
  void Apply(const pb::PlayerLeft& left) {
    state_.left.Set(left.seat(), true);
    std::erase(state_.goes, left.seat());
  }

  // The settings, the books or other events hold what these do.
  static void Apply(const pb::TeamSet&) {}
  static void Apply(const pb::Paid&) {}
  static void Apply(const pb::Expired&) {}
  static void Apply(const pb::Gained&) {}
  static void Apply(const pb::Spent&) {}
  static void Apply(const pb::Given&) {}
  static void Apply(const pb::RosterFiled&) {}
  static void Apply(const pb::Said&) {}
  static void Apply(const pb::ScriptFailed&) {}

  void Apply(const pb::ThingMade& made) {
    if (state_.things.contains(made.thing()) || made.thing().empty() ||
        (!made.inside().empty() && !state_.things.contains(made.inside()))) {
      throw std::out_of_range("it cannot be made");
    }
    List(made.thing(), {made.kind(), made.name(), made.owner(), made.inside()}, state_);
    UseId(series::kThings, made.thing(), state_);
    if (made.cause() == pb::CAUSE_MAP) ++state_.places;
  }

  void Apply(const pb::ThingRenamed& renamed) {
    Thing thing = Existing(state_, renamed.thing());
    thing.name = renamed.name();
    state_.things.Set(renamed.thing(), std::move(thing));
  }

  void Apply(const pb::ThingPut& put) {
    for (std::string holder = put.inside(); !holder.empty();
         holder = Existing(state_, holder).inside) {
      if (holder == put.thing()) throw std::out_of_range("it would hold itself");
    }
    Thing thing = Unlist(put.thing(), state_);
    thing.inside = put.inside();
    List(put.thing(), std::move(thing), state_);
  }

  void Apply(const pb::ThingMoved& moved) {
    Thing thing = Unlist(moved.thing(), state_);
    thing.owner = moved.to();
    List(moved.thing(), std::move(thing), state_);
  }

  void Apply(const pb::ThingRemoved& removed) {
    if (!state_.contents.WithPrefix(PairKey(removed.thing(), "")).empty())
      throw std::out_of_range("it is not empty");
    Unlist(removed.thing(), state_);
    state_.things.Erase(removed.thing());
  }

  void Apply(const pb::ValueSet& set) {
    const Value value{set.has_number() ? std::optional(set.number()) : std::nullopt, set.text()};
    if (set.thing().empty()) return state_.counters.Set(PairKey(set.seat(), set.field()), value);
    Thing thing = Existing(state_, set.thing());
    thing.values[set.field()] = value;
    state_.things.Set(set.thing(), std::move(thing));
  }

  void Apply(const pb::Rolled& rolled) {
    if (!rolled.follows() && rolled.number() != 0)
      UseNumber(series::RollsOf(rolled.seat()), rolled.number(), state_);
  }

  void Apply(const pb::CardDealt& dealt) {
    if (dealt.number() != 0) UseNumber(series::DrawsFrom(dealt.deck()), dealt.number(), state_);
    state_.decks.Update(dealt.deck(), [](DeckState& deck) { ++deck.cards_out; });
  }
  void Apply(const pb::CardSeen& seen) {
    state_.decks.Update(seen.deck(), [&](DeckState& deck) { ++deck.out[seen.card()]; });
  }

  void Apply(const pb::Shuffled& shuffled) { state_.decks.Erase(shuffled.deck()); }

  void Apply(const pb::Challenged& made) {
    state_.challenges.Set(made.challenge(), {made.seat(), made.opponent(), made.stake()});
  }

  void Apply(const pb::ChallengeEnded& ended) { state_.challenges.Erase(ended.challenge()); }

  void Apply(const pb::GameArranged& arranged) {
    UseId(series::kGames, arranged.battle(), state_);
    if (arranged.cause() == pb::CAUSE_INCIDENTAL) return;
    state_.arranged_games.Set(arranged.battle(), true);
    for (const std::string& pair : {PairKey(arranged.seat(), arranged.opponent()),
                                    PairKey(arranged.opponent(), arranged.seat())})
      state_.arranged.Update(pair, [](int& games) { ++games; });
  }

  void Apply(const pb::Paired& paired) {
    UseNumber(series::kPairings, paired.number(), state_);
    if (paired.bye().empty()) return;
    UpdateRecords(paired.bye(), paired.bye_team(), state_, [&](Record& record) {
      ++record.byes;
      record.points += paired.bye_points();
    });
  }

  void Apply(const pb::GameScored& scored) {
    for (const pb::Scoring& side : scored.sides()) {
      UpdateRecords(side.seat(), side.team(), state_, [&](Record& record) {
        ++(side.outcome() == pb::OUTCOME_WON    ? record.won
           : side.outcome() == pb::OUTCOME_LOST ? record.lost
                                                : record.drawn);
        record.points += side.points();
        record.score += side.score();
        record.score_against += side.score_against();
      });
      NoteMeetings(scored, side, state_);
    }
  }

  void Apply(const pb::Awarded& awarded) {
    UpdateRecords(awarded.seat(), awarded.team(), state_,
                  [&](Record& record) { record.points += awarded.points(); });
  }

  void Apply(const pb::PhaseBegan& began) {
    state_.phase = began.phase();
    state_.due = DueOf(began);
    state_.goes.clear();
  }

  void Apply(const pb::DeadlineMoved& moved) { state_.due = DueOf(moved); }

  void Apply(const pb::GoesSet& set) { state_.goes.assign(set.seats().begin(), set.seats().end()); }
  void Apply(const pb::GoEnded& ended) { std::erase(state_.goes, ended.seat()); }

  void Apply(const pb::Acted& acted) {
    state_.actions.Update(PairKey(acted.seat(), acted.action()), [&](Tally& tally) {
      tally = {round_, tally.round == round_ ? tally.times + 1 : 1};
    });
  }

  void Apply(const pb::DiceTaken& taken) {
    UseId(series::kOccasions, taken.occasion(), state_);
    if (!taken.series().empty()) UseNumber(taken.series(), taken.number(), state_);
  }

  void Apply(const pb::ChoiceAsked& asked) {
    Choice choice{asked.seat(), asked.action(), asked.about(), asked.what()};
    for (const pb::Binding& bound : asked.values()) {
      choice.values.push_back(
          {bound.name(),
           bound.value_case(),
           {bound.flag() ? 1 : bound.number(), bound.seat() + bound.thing() + bound.text()}});
    }
    state_.choices.Set(ChoiceKey(asked.seat(), asked.action(), asked.about()), std::move(choice));
  }

  void Apply(const pb::ChoiceEnded& ended) {
    state_.choices.Erase(ChoiceKey(ended.seat(), ended.action(), ended.about()));
  }

  void Apply(const pb::PieceMoved& moved) {
    Thing thing = Unlist(moved.thing(), state_);
    thing.at = moved.to();
    List(moved.thing(), std::move(thing), state_);
  }

 private:
  const int round_;
  State& state_;
};

}  // namespace

const Thing& Existing(const State& state, const std::string& id) {
  const Thing* thing = state.things.Find(id);
  if (thing == nullptr) throw std::out_of_range("no such thing");
  return *thing;
}

std::string TeamKey(const std::string& team) { return kTeamPrefix + IdFrom(team); }

void Club::ApplyEvent(const pb::Event& event, int turn, State& state) {
  Visit(event, [&](const auto& what) { Applier(turn, state).Apply(what); });
}

}  // namespace muster::rules::club
