#include "server/rules_check/trial_campaign.h"

#include <algorithm>

#include "base/name_lookup.h"
#include "base/status.h"
#include "crypto/crypto.h"
#include "muster/refusal.h"

namespace muster::server::rules_check {
namespace {

constexpr char kOwnerToken[] = "the-rules-check";

}  // namespace

TrialCampaign::TrialCampaign(const RulesFile& file)
    : file_(file),
      ledger_(store_, file.rulebook,
              {.owner_token = kOwnerToken,
               .log_quota = limits::kLogBytes / 4,
               .clock = [] { return absl::FromUnixSeconds(1'800'000'000); },
               .random = [this](size_t bytes) { return NextBytes(bytes); }}) {}

absl::StatusOr<std::unique_ptr<TrialCampaign>> TrialCampaign::Create(const RulesFile& file) {
  std::unique_ptr<TrialCampaign> trial(new TrialCampaign(file));
  v1::Settings settings = file.settings;
  settings.set_physical_dice(v1::PHYSICAL_DICE_ANYONE);
  settings.set_referee(v1::REFEREEING_NEUTRAL);
  v1::CreateCampaignRequest request;
  request.set_name("Trial");
  ASSIGN_OR_RETURN(const auto created,
                   trial->ledger_.CreateCampaign(kOwnerToken, request, std::move(settings)));
  trial->opening_.assign(created.entries().begin(), created.entries().end());
  ASSIGN_OR_RETURN(Session owner, trial->ledger_.Open(kOwnerToken, created.campaign().id()));
  trial->sessions_.emplace("", std::move(owner));
  RETURN_IF_ERROR(trial->InviteNewSeats());
  return trial;
}

absl::Status TrialCampaign::ChangeDice(uint64_t seed) {
  dice_seed_ = seed;
  return referee().RotateSeeds({}).status();
}

// A dice seed is as long as a hash. It is the same however often the ledger replaces it.
std::string TrialCampaign::NextBytes(size_t bytes) {
  if (bytes == kHashBytes) return Sha256(absl::StrCat("dice ", dice_seed_));
  std::string drawn;
  while (drawn.size() < bytes) drawn += Sha256(absl::StrCat(++draws_));
  drawn.resize(bytes);
  return drawn;
}

absl::Status TrialCampaign::InviteNewSeats() {
  ASSIGN_OR_RETURN(const auto campaign, referee().GetCampaign({}));
  for (const v1::Seat& seat : campaign.seats()) {
    if (sessions_.contains(seat.id())) continue;
    v1::InviteRequest request;
    request.set_role(v1::ROLE_PLAYER);
    request.set_seat(seat.id());
    ASSIGN_OR_RETURN(const auto invited, referee().Invite(request));
    ASSIGN_OR_RETURN(Session session, ledger_.Open(invited.token(), ""));
    sessions_.emplace(seat.id(), std::move(session));
    seats_.push_back(seat.id());
  }
  return absl::OkStatus();
}

absl::StatusOr<const Session*> TrialCampaign::SessionOf(const std::string& player) const {
  if (const auto found = sessions_.find(player); found != sessions_.end()) return &found->second;
  std::vector<Named> known;
  known.reserve(seats_.size());
  for (const std::string& seat : seats_) known.push_back({seat});
  ASSIGN_OR_RETURN(const std::string seat, MatchName(player, known, "seat"));
  return &sessions_.at(seat);
}

absl::StatusOr<ShownEntries> TrialCampaign::Give(const CommandLine& command) {
  if (!command.player.empty()) return Submit(command);
  const absl::StatusOr<v1::Form> form = FormOf(command);
  ASSIGN_OR_RETURN(ShownEntries entries,
                   form.ok() && form->override() ? Override(command) : Submit(command));
  RETURN_IF_ERROR(InviteNewSeats());
  return entries;
}

absl::StatusOr<ShownEntries> TrialCampaign::Submit(const CommandLine& command) const {
  ASSIGN_OR_RETURN(const Session* session, SessionOf(command.player));
  v1::SubmitRequest request;
  v1::Submission& submission = *request.add_submissions();
  *submission.mutable_order() = command.order;
  submission.mutable_dice()->Assign(command.dice.begin(), command.dice.end());
  submission.set_typed_dice(!command.any_dice);
  absl::StatusOr<v1::SubmitResponse> reply = session->Submit(request);
  // The rules have allowed it, but only someone who sees everything may type its dice.
  if (const std::string reason = reply.ok() ? "" : DetailOf(reply.status()).reason();
      reason == "DICE_WITH_REVEAL" || reason == "SECRET_ROLL") {
    submission.mutable_order()->set_seat(command.player);
    reply = referee().Submit(request);
  }
  RETURN_IF_ERROR(reply.status());
  ShownEntries entries;
  for (const v1::ShownEntry& entry : reply->entries()) {
    entries.push_back(entry);
    if (entry.draft() || entry.has_record()) continue;
    v1::GetEntryRequest whole;
    whole.set_number(entry.number());
    ASSIGN_OR_RETURN(auto seen, referee().GetEntry(whole));
    entries.back() = std::move(*seen.mutable_entry());
  }
  return entries;
}

absl::StatusOr<ShownEntries> TrialCampaign::SeenBy(const std::string& player,
                                                   const ShownEntries& entries) const {
  ASSIGN_OR_RETURN(const Session* session, SessionOf(player));
  ShownEntries seen;
  for (const v1::ShownEntry& entry : entries) {
    if (entry.draft()) continue;
    v1::GetEntryRequest request;
    request.set_number(entry.number());
    ASSIGN_OR_RETURN(auto reply, session->GetEntry(request));
    seen.push_back(std::move(*reply.mutable_entry()));
  }
  return seen;
}

absl::StatusOr<ShownEntries> TrialCampaign::Override(const CommandLine& command) const {
  if (!command.dice.empty()) {
    return Invalid("BAD_EXAMPLE", "an override takes no dice").Try("the same without --dice");
  }
  v1::AdjustRequest request;
  *request.mutable_override() = command.order;
  request.set_reason("An example");
  ASSIGN_OR_RETURN(const auto reply, referee().Adjust(request));
  return ShownEntries(reply.entries().begin(), reply.entries().end());
}

absl::StatusOr<v1::View> TrialCampaign::View(const std::string& table) const {
  v1::GetViewRequest request;
  request.set_table(table);
  ASSIGN_OR_RETURN(auto reply, referee().GetView(request));
  return std::move(*reply.mutable_view());
}

absl::StatusOr<v1::Form> TrialCampaign::FormOf(const CommandLine& command) const {
  if (should_stop()) return absl::CancelledError();
  ASSIGN_OR_RETURN(const Session* session, SessionOf(command.player));
  v1::FillFormRequest request;
  *request.mutable_order() = command.order;
  ASSIGN_OR_RETURN(auto reply, session->FillForm(request));
  return std::move(*reply.mutable_form());
}

absl::StatusOr<std::vector<v1::Form>> TrialCampaign::FormsOf(const std::string& player) const {
  ASSIGN_OR_RETURN(const Session* session, SessionOf(player));
  std::vector<v1::Form> forms;
  v1::ListFormsRequest request;
  do {
    ASSIGN_OR_RETURN(auto page, session->ListForms(request));
    std::ranges::move(*page.mutable_forms(), std::back_inserter(forms));
    request.set_page_token(page.next_page_token());
  } while (!request.page_token().empty());
  return forms;
}

}  // namespace muster::server::rules_check
