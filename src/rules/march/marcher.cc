#include "rules/march/marcher.h"

#include "rules/march/rules.h"

namespace muster::rules::march {

Marcher::Marcher(const Board& board, const Formation& formation, Plan plan)
    : board_(board),
      formation_(formation),
      plan_(std::move(plan)),
      pace_(board, formation),
      eaten_mp_(EatenMp(board, formation)),
      at_(formation.at),
      fortified_(formation.fortified),
      paying_for_(formation.paying_for),
      paid_(formation.paid) {}

// The last phase gives whatever forced MP are left, which matters only to a march that kills.
int Marcher::QuartersIn(int phase) const {
  if (phase <= kEarlyPhases) return pace_.allowance();
  const int unused = std::max(0, plan_.forced - (phase - kEarlyPhases - 1));
  return eaten_mp_ + kQuarters * (phase == kPhases ? unused : std::min(unused, 1));
}

void Marcher::Spend(int phase, const Enter& enter) {
  const bool early = phase <= kEarlyPhases;
  int budget = QuartersIn(phase);
  while (budget > 0 && step_ < plan_.steps.size() && !HasCollapsed()) {
    const Step step = plan_.steps[step_];
    if (step.hex.empty() && !early) return;
    budget -= step.hex.empty() ? StayPut(step, budget) : MarchOn(step.hex, phase, budget, enter);
  }
  if (!early) return;
  lingered_ += budget;
  Rest(budget);
}

pb::Hindrance Marcher::HindranceTo(const std::string& hex, int phase) const {
  if (!CheckMayMarch(board_, formation_).ok()) return pb::HINDRANCE_NO_LEADER;
  if (board_.HasEnemy(at_, formation_.seat) && (!plan_.press_on || phase > kEarlyPhases)) {
    return pb::HINDRANCE_ENEMY;
  }
  if (board_.IsLocked(at_) || board_.IsLocked(hex)) return pb::HINDRANCE_BATTLE;
  return pace_.CostOf(at_, hex) ? pb::HINDRANCE_UNSPECIFIED : pb::HINDRANCE_WATER;
}

int Marcher::MarchOn(const std::string& hex, int phase, int budget, const Enter& enter) {
  if (const pb::Hindrance hindrance = HindranceTo(hex, phase)) {
    Halt(hex, phase, hindrance);
    return 0;
  }
  const int cost = pace_.CostOf(at_, hex).value_or(0);
  const int used = PayToward(hex, cost, budget);
  (phase <= kEarlyPhases ? lingered_ : spent_late_) += used;
  if (paid_ < cost) return used;
  if (!board_.Fits(formation_, hex)) {
    Halt(hex, phase, pb::HINDRANCE_CROWDED);
    return used;
  }
  at_ = hex;
  fortified_ = false;
  paid_ = prepared_ = lingered_ = 0;
  ++step_;
  enter(hex);
  return used;
}

int Marcher::StayPut(const Step& step, int budget) {
  int used = budget;
  bool done = false;
  if (step.activity == pb::ACTIVITY_FORTIFY) {
    const int cost = board_.rules().fortifications().mp() * kQuarters;
    used = fortified_ ? 0 : PayToward(at_, cost, budget);
    if (!fortified_ && paid_ >= cost) {
      fortified_ = true;
      paid_ = 0;
    }
    done = fortified_;
  } else {
    if (step.mp > 0) used = std::min(budget, step.mp * kQuarters - spent_on_step_);
    spent_on_step_ += used;
    done = step.mp > 0 && spent_on_step_ == step.mp * kQuarters;
    if (step.activity == pb::ACTIVITY_AMBUSH) {
      prepared_ += used;
    } else {
      Rest(used);
    }
  }
  lingered_ += used;
  if (done) {
    spent_on_step_ = 0;
    ++step_;
  }
  return used;
}

// A part payment counts only toward the same step.
int Marcher::PayToward(const std::string& hex, int cost, int budget) {
  if (paying_for_ != hex) paid_ = 0;
  paying_for_ = hex;
  paid_this_turn_ = true;
  const int used = std::clamp(cost - paid_, 0, budget);
  paid_ += used;
  return used;
}

void Marcher::Rest(int quarters) {
  const bool at_peace =
      !board_.HasEnemy(at_, formation_.seat) || board_.IsFriendlySite(at_, formation_.seat);
  if (at_peace && formation_.supplied) rested_ += quarters;
}

void Marcher::Halt(const std::string& before, int phase, pb::Hindrance hindrance) {
  pb::Halted& halted = halted_.emplace();
  halted.set_army(formation_.id);
  halted.set_phase(phase);
  halted.set_before(before);
  halted.set_hindrance(hindrance);
  step_ = plan_.steps.size();
}

// Each whole MP of rest removes 1 EP, and each forced MP or part of one adds 1.
pb::MarchEnded Marcher::Outcome() const {
  auto ended = Make<pb::MarchEnded>(
      {.army = formation_.id,
       .rested = std::min(formation_.ep, rested_ / kQuarters),
       .forced = std::max(0, (spent_late_ + kQuarters - 1) / kQuarters - eaten_mp_)});
  ended.set_ep(formation_.ep - ended.rested() + ended.forced());
  ended.set_prepared(prepared_ / kQuarters);
  ended.set_lingered(lingered_ / kQuarters);
  ended.set_fortified(fortified_);
  if (paid_this_turn_ && paid_ > 0) {
    ended.set_paying_for(paying_for_);
    ended.set_paid(paid_);
  }
  return ended;
}

bool Marcher::HasCollapsed() const {
  return spent_late_ > 0 && Outcome().ep() >= FatalEp(board_.rules());
}

Forecast Foretell(const Board& board, const Formation& formation, const Plan& plan) {
  Forecast forecast;
  Marcher marcher(board, formation, plan);
  for (int phase = 1; phase <= kPhases; ++phase) {
    marcher.Spend(phase, [&](const std::string& hex) { forecast.entered.push_back(hex); });
  }
  forecast.halted = marcher.halted();
  forecast.outcome = marcher.Outcome();
  return forecast;
}

}  // namespace muster::rules::march
