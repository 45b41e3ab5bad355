// Playing a battle as a scenario, and reporting its result.
#include "absl/strings/escaping.h"
#include "base/name_lookup.h"
#include "base/settings.h"
#include "base/status.h"
#include "ledger/access/invitation_token.h"
#include "ledger/access/quotas.h"
#include "ledger/api/campaigns.h"
#include "ledger/campaigns/creation.h"
#include "ledger/campaigns/scenario_lookup.h"
#include "ledger/core.h"
#include "ledger/read/paging.h"
#include "ledger/write/submit.h"
#include "muster/ledger.h"
#include "muster/refusal.h"
#include "muster/scenario.h"

namespace muster {
namespace ledger {
namespace {

// The campaign as one member sees it at one instant. It holds no lock.
struct MembersView {
  Caller caller;
  std::shared_ptr<const Position> position;
  v1::Head head;
  absl::Time now;

  Context context() const { return position->ContextFor(now, caller.AsSelf(), caller.viewer); }
};

// Nothing unless it is a scenario that was started for a battle.
std::optional<Outcome> OutcomeAt(const Position& position) {
  const ScenarioLink* link = position.game().scenario_link();
  if (link == nullptr) return std::nullopt;
  return link->OutcomeOf(position.ContextFor(absl::UnixEpoch(), {}, {}));
}

absl::StatusOr<MembersView> ViewOfMember(const Campaign& campaign, const std::string& member) {
  ASSIGN_OR_RETURN(const ReadHandle handle, campaign.Read(member));
  if (handle.history.position()->game().scenario_link() == nullptr) {
    return Refuse("NO_BATTLE", "this game has no battles to play as scenarios");
  }
  if (const std::optional<Outcome> outcome = OutcomeAt(*handle.history.position())) {
    return Refuse("IN_SCENARIO",
                  "this is the scenario itself, and its battle is in the campaign that it was "
                  "started from")
        .TryTyping("muster use ", outcome->ref.campaign, ", and then the same again");
  }
  return MembersView{handle.caller, handle.history.position(), handle.log().Head(), handle.now};
}

// If a rewind has removed the battle, its scenarios are still found by its id.
absl::StatusOr<BattleScenarios> ScenariosOfBattle(LedgerCore& core, const Campaign& campaign,
                                                  const MembersView& seen,
                                                  const std::string& typed) {
  RETURN_IF_ERROR(CheckName(typed, "the battle"));
  const auto battle = seen.position->game().scenario_link()->BattleIdOf(typed, seen.context());
  ASSIGN_OR_RETURN(BattleScenarios scenarios,
                   FindScenarios(core, campaign, battle.value_or(IdFrom(typed))));
  if (!battle.ok() && scenarios.results.empty()) return battle.status();
  return scenarios;
}

std::string CitationOf(const std::string& id, const v1::Head& head) {
  return absl::StrCat(id, " at entry ", head.number(), ", fingerprint ",
                      absl::BytesToHexString(head.hash()));
}

absl::StatusOr<v1::Settings> SettingsForBattle(const Rulebook& rulebook, const MembersView& seen,
                                               const BattleSetup& setup,
                                               const v1::CreateScenarioRequest& request,
                                               v1::Settings settings) {
  const v1::Settings& campaign = seen.position->settings();
  const bool seated = !seen.caller.member.seat().empty();
  settings.set_referee(seated ? v1::REFEREEING_PLAYING : campaign.referee());
  settings.set_physical_dice(campaign.physical_dice());
  v1::CreateCampaignRequest changes;
  *changes.mutable_settings() = request.settings();
  RETURN_IF_ERROR(PrepareSettings(rulebook, changes, settings));
  if (settings.referee() != v1::REFEREEING_PLAYING) {
    RETURN_IF_ERROR(
        RequireSeesEverything(seen.caller, "start a scenario whose referee sees everything"));
  }
  ASSIGN_OR_RETURN(const auto game, rulebook.NewGame(settings));
  const ScenarioLink* link = game->scenario_link();
  if (link == nullptr || !link->IsScenario()) {
    return Invalid("NOT_A_SCENARIO", "the ", settings.system(), " rules are not a scenario")
        .Field("preset");
  }
  std::string attacker;
  if (!request.attacker().empty()) {
    ASSIGN_OR_RETURN(attacker, MatchSeat(campaign, request.attacker()));
  }
  RETURN_IF_ERROR(link->SetUpFrom(setup, attacker, settings));
  RETURN_IF_ERROR(rulebook.Check(settings));
  return settings;
}

// A seat that plays for the campaign's `side`, with the same id if there is one. Empty if none
// does.
std::string SeatPlayingFor(const std::string& side, const Position& scenario) {
  const Outcome outcome = OutcomeAt(scenario).value_or(Outcome());
  std::string chosen;
  for (const auto& [seat, role] : outcome.roles) {
    const bool ours = std::ranges::count(role.party, side, &Lineup::value_type::second) > 0;
    if (ours && (chosen.empty() || seat == side)) chosen = seat;
  }
  return chosen;
}

// A token shows its seat's secrets, so a playing referee gets only their own.
void InviteToScenario(const Caller& caller, const store::v1::CampaignRow& row,
                      const std::string& token, Transaction& transaction) {
  const bool playing = transaction.position().settings().referee() == v1::REFEREEING_PLAYING;
  v1::Member member;
  member.set_id("referee");
  member.set_role(v1::ROLE_REFEREE);
  if (playing) member.set_seat(SeatPlayingFor(caller.member.seat(), transaction.position()));
  transaction.AddInvited(member, row, token);
  if (playing) return;
  member.set_role(v1::ROLE_PLAYER);
  for (const v1::Seat& seat : transaction.position().settings().seats()) {
    member.set_id(seat.id());
    member.set_seat(seat.id());
    transaction.AddInvited(member, row, token);
  }
}

// With no `token`, it is a preview's reply.
v1::CreateScenarioResponse InvitationsIn(const WriteResult& result,
                                         const store::v1::CampaignRow& row,
                                         const std::string& token) {
  v1::CreateScenarioResponse response;
  *response.mutable_scenario() = ShowCampaign(row);
  std::set<std::string> seated;
  for (const auto& log_entry : result.entries) {
    if (!log_entry->entry.record().has_invited()) continue;
    v1::ScenarioInvitation& invitation = *response.add_invitations();
    *invitation.mutable_member() = log_entry->entry.record().invited().member();
    seated.insert(invitation.member().seat());
    if (!token.empty()) invitation.set_token(InvitationToken(log_entry->entry, row, token));
  }
  const v1::Settings& settings = result.after->settings();
  for (const v1::Seat& seat : settings.seats()) {
    if (!seated.contains(seat.id())) {
      response.add_invitations()->mutable_member()->set_seat(seat.id());
    }
  }
  Outcome outcome = OutcomeAt(*result.after).value_or(Outcome());
  for (v1::ScenarioInvitation& invitation : *response.mutable_invitations()) {
    const std::string& seat = invitation.member().seat();
    std::string title = invitation.member().role() == v1::ROLE_REFEREE ? "the referee" : "";
    if (!seat.empty()) {
      absl::StrAppend(&title, title.empty() ? "" : ", as ", SeatName(settings, seat), ", ",
                      outcome.roles[seat].words);
    }
    invitation.set_title(title);
  }
  return response;
}

v1::CreateScenarioResponse InvitationsTo(const Campaign& scenario, const std::string& token) {
  return scenario.WithHistory([&](const History& history) {
    return InvitationsIn(WriteResultFrom(history, 1, Viewer()), scenario.row(), token);
  });
}

absl::Status CheckRoomForScenario(const BattleScenarios& scenarios, const BattleSetup& setup,
                                  bool again) {
  if (scenarios.next_name.empty()) {
    return Refuse("TOO_MANY", setup.title, " has as many scenarios as a battle may");
  }
  for (const ScenarioResult& found : scenarios.results) {
    if (again || found.outcome.ref != setup.ref) continue;
    return Refusal(absl::StatusCode::kAlreadyExists, "SCENARIO_EXISTS",
                   absl::StrCat(setup.title, " is being played as ", Quoted(found.row.name())))
        .TryTyping("muster scenario new ", setup.ref.battle, " --again");
  }
  return absl::OkStatus();
}

// The one that is named, or else the latest for the battle as it stands, or else the latest.
absl::StatusOr<const ScenarioResult*> FinishedIn(const BattleScenarios& scenarios,
                                                 const v1::ReportScenarioRequest& request,
                                                 const absl::StatusOr<BattleSetup>& open) {
  const auto fits = [&](const ScenarioResult& found) {
    return open.ok() && found.outcome.ref.game == open->ref.game &&
           found.outcome.ref.parties == open->ref.parties;
  };
  const ScenarioResult* chosen = nullptr;
  for (const ScenarioResult& found : scenarios.results) {
    if (request.scenario().empty() ? chosen == nullptr || fits(found) || !fits(*chosen)
                                   : SameName(request.scenario(), found.row.id())) {
      chosen = &found;
    }
  }
  if (chosen == nullptr) {
    return Unknown("NO_SCENARIO", "no such scenario was started for ", Quoted(request.battle()))
        .TryTyping("muster scenario list BATTLE");
  }
  if (chosen->outcome.finished) return chosen;
  return Refuse("NOT_FINISHED", Quoted(chosen->row.name()), " has no result yet");
}

absl::Status PlanScenarioReport(const v1::ReportScenarioRequest& request,
                                const BattleScenarios& scenarios, Transaction& transaction) {
  const Caller& caller = transaction.caller();
  const Position& position = transaction.position();
  ASSIGN_OR_RETURN(const NamedSeat seat, ActFor(caller, position.settings(), request.seat()));
  v1::Actor actor = caller.AsSelf();
  actor.set_seat(seat.value_or(caller.member.seat()));
  if (actor.seat().empty()) RETURN_IF_ERROR(RequireReferee(caller, "report for a side"));
  const ScenarioLink& link = *position.game().scenario_link();
  const Context context = position.ContextFor(transaction.now(), actor, caller.viewer);
  const auto open = link.BattleSetupOf(request.battle(), context);
  ASSIGN_OR_RETURN(const ScenarioResult* found, FinishedIn(scenarios, request, open));
  ASSIGN_OR_RETURN(const v1::Order command,
                   link.ReportOf(found->outcome, request.arguments(), context));
  const std::string note = absl::StrCat(found->ending, " ", found->outcome.account, " Played as ",
                                        CitationOf(found->row.id(), found->head), ".");
  ASSIGN_OR_RETURN(v1::Entry entry, transaction.NewEntry(note, "the note"));
  DiceSource dice_source(transaction, DiceSource::Use::kLastCommand);
  return SubmitCommand(command, EntryPoint::kPlay, std::move(entry), dice_source, transaction)
      .status();
}

}  // namespace
}  // namespace ledger

absl::StatusOr<v1::CreateScenarioResponse> Session::CreateScenario(
    const v1::CreateScenarioRequest& request, v1::Settings settings) const {
  ASSIGN_OR_RETURN(const ledger::MembersView seen, ledger::ViewOfMember(*campaign_, member_));
  RETURN_IF_ERROR(RequireReferee(seen.caller, "play a battle as a scenario"));
  ASSIGN_OR_RETURN(const ledger::BattleScenarios scenarios,
                   ledger::ScenariosOfBattle(*core_, *campaign_, seen, request.battle()));

  // A request id belongs to its caller, who alone can work out the tokens again.
  ledger::NewCampaign new_campaign{.request = ledger::IdentityOf(request),
                                   .preview = request.validate_only()};
  new_campaign.request.set_digest(Sha256(new_campaign.request.digest() + member_));
  for (const ledger::ScenarioResult& found : scenarios.results) {
    const store::v1::CampaignRow& row = found.row;
    if (request.request_id().empty() || row.request_id() != request.request_id()) continue;
    if (row.request_digest() != new_campaign.request.digest()) {
      return ledger::RequestIdReused(request.request_id());
    }
    ASSIGN_OR_RETURN(const auto scenario, core_->campaigns().Get(row.id()));
    return ledger::InvitationsTo(*scenario, new_campaign.preview ? "" : token_);
  }

  RETURN_IF_ERROR(campaign_->WithHistory(
      [](const ledger::History& history) { return RequireOpen(history.records()); }));
  ASSIGN_OR_RETURN(BattleSetup setup, seen.position->game().scenario_link()->BattleSetupOf(
                                          request.battle(), seen.context()));
  setup.ref.campaign = campaign_->row().id();
  RETURN_IF_ERROR(ledger::CheckRoomForScenario(scenarios, setup, request.again()));
  ASSIGN_OR_RETURN(new_campaign.settings, ledger::SettingsForBattle(core_->rulebook(), seen, setup,
                                                                    request, std::move(settings)));
  new_campaign.note = absl::StrCat("Played for ", setup.title, ", of ",
                                   ledger::CitationOf(campaign_->row().id(), seen.head), ".");
  ASSIGN_OR_RETURN(auto row, ledger::NewCampaignRow(core_->store(), core_->options(),
                                                    scenarios.next_name, new_campaign.request));
  row.set_origin(ledger::OriginFor(campaign_->row(), member_));
  RETURN_IF_ERROR(ledger::CheckScenarioQuota(core_->store(), row.origin()));
  const auto invite = [&](ledger::Transaction& transaction) {
    ledger::InviteToScenario(seen.caller, row, token_, transaction);
  };
  ASSIGN_OR_RETURN(auto prepared, PrepareFirstWrite(*core_, new_campaign, invite));
  if (new_campaign.preview) return ledger::InvitationsIn(prepared.result, row, "");
  RETURN_IF_ERROR(ledger::StoreNewCampaign(core_->store(), row, std::move(prepared.write)));
  ASSIGN_OR_RETURN(const auto scenario, core_->campaigns().Get(row.id()));
  return ledger::InvitationsTo(*scenario, token_);
}

absl::StatusOr<v1::ListScenariosResponse> Session::ListScenarios(
    const v1::ListScenariosRequest& request) const {
  ASSIGN_OR_RETURN(const ledger::MembersView seen, ledger::ViewOfMember(*campaign_, member_));
  ASSIGN_OR_RETURN(ledger::Pager pager, ledger::Pager::Of(request));
  ASSIGN_OR_RETURN(const ledger::BattleScenarios scenarios,
                   ledger::ScenariosOfBattle(*core_, *campaign_, seen, request.battle()));
  v1::ListScenariosResponse response;
  int64_t index = 0;
  for (const ledger::ScenarioResult& found : scenarios.results) {
    v1::Scenario shown;
    *shown.mutable_campaign() = ledger::ShowCampaign(found.row);
    shown.set_battle(found.outcome.ref.battle);
    shown.set_game(found.outcome.ref.game);
    *shown.mutable_head() = found.head;
    shown.set_ending(found.ending);
    const auto command =
        seen.position->game().scenario_link()->ReportOf(found.outcome, {}, seen.context());
    if (found.outcome.finished && command.ok()) *shown.mutable_report() = *command;
    pager.AddIfFits(index++, shown, *response.mutable_scenarios());
  }
  response.set_next_page_token(pager.next_token());
  return response;
}

absl::StatusOr<v1::ReportScenarioResponse> Session::ReportScenario(
    const v1::ReportScenarioRequest& request) const {
  ASSIGN_OR_RETURN(const ledger::MembersView seen, ledger::ViewOfMember(*campaign_, member_));
  ASSIGN_OR_RETURN(const ledger::BattleScenarios scenarios,
                   ledger::ScenariosOfBattle(*core_, *campaign_, seen, request.battle()));
  const auto plan = [&](ledger::Transaction& transaction) {
    return ledger::PlanScenarioReport(request, scenarios, transaction);
  };
  ASSIGN_OR_RETURN(const ledger::WriteResult result,
                   campaign_->Write(member_, ledger::WriteOptionsOf(request), plan));
  v1::ReportScenarioResponse response;
  *response.mutable_entries() = result.Shown();
  return response;
}

}  // namespace muster
