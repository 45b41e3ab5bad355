#include "rules/kit/battles/corrections.h"

#include <ranges>
#include <set>

#include "rules/kit/audit/expected_postings.h"
#include "rules/kit/battles/battles.h"
#include "text/english.h"

namespace muster::rules::battles {
namespace {

std::vector<pb::Event> BattleEventsIn(const v1::Play& play) {
  std::vector<pb::Event> events;
  for (const v1::PlayEvent& event : play.events()) {
    if (!event.audience().everyone()) continue;
    if (std::optional<pb::Event> payload = PayloadOf<pb::Event>(event))
      events.push_back(*std::move(payload));
  }
  return events;
}

// What the report said that an army lost, as an answer's first event restates it.
int64_t ReportedLoss(const pb::Event& answer, const std::string& army) {
  const auto& losses =
      (answer.has_accepted() ? answer.accepted().result() : answer.confirmed().result()).losses();
  const auto loss = std::ranges::find(losses, army, &pb::Loss::army);
  return loss == losses.end() ? 0 : loss->points();
}

google::protobuf::Any Packed(const pb::Accept& accept) {
  google::protobuf::Any packed;
  packed.PackFrom(Envelope(accept, "Command").message());
  return packed;
}

// Goes back through a battle's entries for those that gave one side's losses.
class LossTracer {
 public:
  LossTracer(const PastBattle& battle, std::string seat)
      : battle_(battle), seat_(std::move(seat)) {}

  // Returns whether there may be more in earlier entries.
  bool Read(const v1::Entry& entry) {
    const std::vector<pb::Event> events = BattleEventsIn(entry.play());
    for (const pb::Event& event : std::views::reverse(events)) {
      if (event.battle_opened().battle() == battle_.id) return false;
      if (event.ruled().battle() == battle_.id) {
        sources_ = {entry.number()};
        return false;
      }
      // Only a command that can list the fallen is secret.
      if ((IsOwn(event.confirmed()) || IsOwn(event.accepted())) &&
          !entry.play().command_audience().everyone()) {
        answers_.push_back(entry.number());
      }
      if (event.reported().battle() == battle_.id && !ReadReport(event.reported(), entry.number()))
        return false;
    }
    return true;
  }

  std::vector<int64_t> sources() const { return {sources_.begin(), sources_.end()}; }

 private:
  bool IsOwn(const auto& answer) const {
    return answer.battle() == battle_.id && answer.seat() == seat_;
  }

  // Of several games it is not told which each answer was for, so it takes them all.
  bool ReadReport(const pb::Reported& report, int64_t number) {
    const bool replaced = report.game() != 0 && !games_.insert(report.game()).second;
    if (!replaced && (report.seat() == seat_ || answers_.empty())) sources_.insert(number);
    if (report.seat() != seat_) sources_.insert(answers_.begin(), answers_.end());
    return battle_.games > 1;
  }

  const PastBattle& battle_;
  const std::string seat_;
  std::vector<int64_t> answers_;
  std::set<int> games_;
  std::set<int64_t> sources_;
};

}  // namespace

std::optional<google::protobuf::Any> AcceptanceOf(const google::protobuf::Any& command,
                                                  const std::string& seat) {
  pb::Command given;
  if (!command.UnpackTo(&given) || !given.has_confirm()) return std::nullopt;
  const pb::Confirm& confirm = given.confirm();
  auto accept = Make<pb::Accept>({.battle = confirm.battle(), .side = seat});
  if (confirm.has_game()) accept.set_game(confirm.game());
  if (confirm.has_player()) accept.set_player(confirm.player());
  *accept.mutable_fallen() = confirm.fallen();
  return Packed(accept);
}

absl::Status CheckNotOverruled(const GameView& game, const v1::Entry& before,
                               const v1::Play& after) {
  const std::vector<pb::Event> then = BattleEventsIn(before.play());
  const std::vector<pb::Event> now = BattleEventsIn(after);
  const auto restated = std::ranges::find_if(now, &pb::Event::has_losses_restated);
  if (restated == now.end() || then.empty() || now.front().has_reported()) return absl::OkStatus();
  for (const pb::Loss& listed : restated->losses_restated().losses()) {
    const int64_t reported = ReportedLoss(now.front(), listed.army());
    if (reported == listed.points() || reported == ReportedLoss(then.front(), listed.army()))
      continue;
    return Refuse("LOSSES_ARE_LISTED", "the losses of ", game.map().ArmyName(listed.army()),
                  " come from the list of fallen in #", before.number(), ", which makes ",
                  Count(listed.points(), "point"), " whatever the report says")
        .Rule("Casualties")
        .TryTyping("muster amend ", before.number(), " fallen.0.models=N, as muster show ",
                   before.number(), " lists them");
  }
  return absl::OkStatus();
}

std::optional<google::protobuf::Any> SettlementAfter(const v1::Entry& before,
                                                     const v1::Play& after) {
  const std::vector<pb::Event> then = BattleEventsIn(before.play());
  const auto counted = std::ranges::find_if(then, &pb::Event::has_game_counted);
  const auto reopens = [&](const pb::Event& event) {
    return event.losses_restated().reopens() &&
           event.losses_restated().battle() == counted->game_counted().battle();
  };
  if (counted == then.end() || std::ranges::none_of(BattleEventsIn(after), reopens))
    return std::nullopt;
  auto accept = Make<pb::Accept>({.battle = counted->game_counted().battle()});
  if (counted->game_counted().games() > 1) accept.set_game(counted->game_counted().game());
  return Packed(accept);
}

std::vector<int64_t> SourcesOf(const GameView& game, const v1::PlayEvent& event,
                               AmendmentRules::EarlierEntries earlier) {
  const std::optional<pb::Event> payload = PayloadOf<pb::Event>(event);
  if (!payload || !payload->has_losses_posted()) return {};
  const pb::LossesPosted& posted = payload->losses_posted();
  for (const PastBattle& battle : std::views::reverse(Battles::In(game).state().past.items())) {
    if (battle.id != posted.battle()) continue;
    for (const Side& side : battle.sides) {
      if (std::ranges::count(side.armies, posted.army()) == 0) continue;
      LossTracer tracer(battle, side.seat);
      for (const v1::Entry* entry = earlier(); entry != nullptr && tracer.Read(*entry);)
        entry = earlier();
      return tracer.sources();
    }
  }
  return {};
}

absl::Status CheckAdjustment(const GameView& game, const v1::Adjust& adjust) {
  for (const ArmyInfo& army : game.map().Armies()) {
    const Account account = ArmyAccount(army.id);
    const Battle* battle = Battles::In(game).Fighting(army.id);
    if (account.name != adjust.account() || adjust.amount() >= 0 || battle == nullptr) continue;
    if (battle->begun() || game.Balance(account) == -adjust.amount()) {
      return CheckNotFighting(game, army.id);
    }
  }
  return absl::OkStatus();
}

}  // namespace muster::rules::battles
