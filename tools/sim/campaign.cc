#include "sim/campaign.h"

#include <algorithm>

#include "absl/strings/str_split.h"
#include "base/arguments.h"
#include "base/name_lookup.h"
#include "base/settings_file.h"
#include "base/status.h"
#include "crypto/crypto.h"
#include "io/files.h"
#include "muster/limits.h"
#include "muster/refusal.h"
#include "text/names.h"

namespace muster::sim {
namespace {

absl::StatusOr<v1::Settings> SettingsOfPreset(const Rulebook& rulebook, const std::string& typed) {
  std::vector<Named> names;
  for (const Preset& preset : rulebook.presets()) names.push_back({preset.id});
  ASSIGN_OR_RETURN(const std::string id, MatchName(typed, names, "preset"));
  return ReadSettings(std::ranges::find(rulebook.presets(), id, &Preset::id)->toml,
                      rulebook.presets());
}

// How a file is worded is its author's affair.
absl::StatusOr<v1::Settings> SettingsOfFile(const Rulebook& rulebook, const std::string& path,
                                            WordingCheck& wording) {
  ASSIGN_OR_RETURN(const std::string toml, ReadFile(path, limits::kSettingsBytes));
  wording.Allow(toml);
  return ReadSettings(toml, rulebook.presets());
}

// `reply`, once its wording has been read.
template <typename Reply>
absl::StatusOr<Reply> ReadBy(const Member& member, absl::StatusOr<Reply> reply) {
  if (reply.ok()) member.wording->Read(*reply);
  member.wording->Read(reply.status());
  return reply;
}

// Every page of a list. `items` picks the repeated field out of a reply.
template <typename Item, typename Request, typename Reply>
absl::StatusOr<std::vector<Item>> EveryPage(
    const Member& member, absl::StatusOr<Reply> (Session::*list)(const Request&) const,
    google::protobuf::RepeatedPtrField<Item>* (Reply::*items)()) {
  std::vector<Item> all;
  Request request;
  do {
    ASSIGN_OR_RETURN(Reply reply, ReadBy(member, (member.session.*list)(request)));
    std::ranges::move(*(reply.*items)(), std::back_inserter(all));
    request.set_page_token(reply.next_page_token());
  } while (!request.page_token().empty());
  return all;
}

}  // namespace

SimCampaign::SimCampaign(const Rulebook& rulebook, Setup setup, uint64_t seed)
    : rulebook_(rulebook),
      setup_(std::move(setup)),
      seed_(seed),
      ledger_(store_, rulebook,
              {.owner_token = kOwnerToken,
               .clock = [this] { return now_; },
               .random = [this](size_t bytes) { return NextBytes(bytes); }}) {}

absl::StatusOr<std::unique_ptr<SimCampaign>> SimCampaign::Create(const Rulebook& rulebook,
                                                                 const Setup& setup,
                                                                 uint64_t seed) {
  std::unique_ptr<SimCampaign> campaign(new SimCampaign(rulebook, setup, seed));
  RETURN_IF_ERROR(campaign->Open());
  return campaign;
}

std::unique_ptr<Ledger> SimCampaign::Restarted(SnapshotStore& snapshots) {
  return std::make_unique<Ledger>(store_, rulebook_,
                                  LedgerOptions{.owner_token = kOwnerToken,
                                                .snapshots = &snapshots,
                                                .snapshot_bytes = 0,
                                                .clock = [this] { return now_; }});
}

absl::Status SimCampaign::Open() {
  ASSIGN_OR_RETURN(v1::Settings settings, setup_.file.empty()
                                              ? SettingsOfPreset(rulebook_, setup_.preset)
                                              : SettingsOfFile(rulebook_, setup_.file, wording_));
  if (settings.seats().empty()) {  // A club's preset leaves its players to the club.
    for (const char* name : {"Ash", "Birch", "Cedar", "Damson"}) {
      v1::Seat& seat = *settings.add_seats();
      seat.set_id(IdFrom(name));
      seat.set_name(name);
    }
  }
  v1::CreateCampaignRequest request;
  request.set_name(absl::StrCat("Simulation ", seed_));
  request.mutable_modules()->Assign(setup_.modules.begin(), setup_.modules.end());
  request.mutable_without_modules()->Assign(setup_.without.begin(), setup_.without.end());
  for (const std::string& setting : setup_.settings) {
    const std::pair<std::string, std::string> sides =
        absl::StrSplit(setting, absl::MaxSplits('=', 1));
    *request.add_settings() = MakeArgument(sides.first, sides.second);
  }
  ASSIGN_OR_RETURN(const auto created,
                   ledger_.CreateCampaign(kOwnerToken, request, std::move(settings)));
  ASSIGN_OR_RETURN(const Session owner, ledger_.Open(kOwnerToken, created.campaign().id()));
  ASSIGN_OR_RETURN(const auto campaign, owner.GetCampaign({}));
  if (!campaign.sees_everything()) {
    return Invalid("SEALED", "a simulation needs a referee who sees everything")
        .TryTyping("--set referee=neutral");
  }
  RETURN_IF_ERROR(Invite(owner, v1::ROLE_REFEREE, ""));
  for (const v1::Seat& seat : campaign.seats()) {
    RETURN_IF_ERROR(Invite(owner, v1::ROLE_PLAYER, seat.id()));
  }
  return Invite(owner, v1::ROLE_SPECTATOR, "");
}

absl::Status SimCampaign::Invite(const Session& owner, v1::Role role, const std::string& seat) {
  v1::InviteRequest request;
  request.set_role(role);
  request.set_seat(seat);
  ASSIGN_OR_RETURN(const auto invited, owner.Invite(request));
  ASSIGN_OR_RETURN(Session session, ledger_.Open(invited.token(), ""));
  members_.push_back({invited.member().id(), seat, invited.token(), std::move(session), &wording_});
  return absl::OkStatus();
}

// Every dice seed is the same, so that a roll does not depend on how often they were replaced.
std::string SimCampaign::NextBytes(size_t bytes) {
  if (bytes == kHashBytes) return Sha256(absl::StrCat("dice ", seed_));
  std::string drawn;
  while (drawn.size() < bytes) drawn += Sha256(absl::StrCat(seed_, "/", ++draws_));
  drawn.resize(bytes);
  return drawn;
}

const Member& SimCampaign::PlayerOf(const std::string& seat) const {
  const auto player = std::ranges::find(members_, seat, &Member::seat);
  return player == members_.end() ? referee() : *player;
}

const Member& SimCampaign::MemberCalled(const std::string& id) const {
  const auto member = std::ranges::find(members_, id, &Member::id);
  return member == members_.end() ? referee() : *member;
}

absl::StatusOr<int64_t> SimCampaign::Head() const {
  ASSIGN_OR_RETURN(const auto reply, referee().session.GetHead({}));
  return reply.head().number();
}

absl::StatusOr<v1::View> SimCampaign::View() const {
  ASSIGN_OR_RETURN(auto reply, referee().session.GetView({}));
  wording_.LearnIds(reply.view());
  wording_.Read(reply);
  return std::move(*reply.mutable_view());
}

absl::StatusOr<Observation> SimCampaign::Observe() const {
  ASSIGN_OR_RETURN(const auto reply, referee().session.GetDigest({}));
  ASSIGN_OR_RETURN(const std::vector<v1::Balance> balances, Balances());
  Observation observation{reply.digest()};
  for (const v1::Balance& balance : balances) {
    if (balance.amount() != 0) observation.totals[balance.account()] = balance.amount();
  }
  return observation;
}

absl::StatusOr<std::vector<v1::Balance>> SimCampaign::Balances() const {
  return EveryPage(referee(), &Session::ListBalances, &v1::ListBalancesResponse::mutable_balances);
}

absl::StatusOr<std::vector<v1::ShownEntry>> SimCampaign::Timeline() const {
  ASSIGN_OR_RETURN(auto entries, EveryPage(referee(), &Session::ListEntries,
                                           &v1::ListEntriesResponse::mutable_entries));
  std::erase_if(entries, [](const v1::ShownEntry& entry) { return entry.has_record(); });
  return entries;
}

absl::StatusOr<Archive> SimCampaign::ExportArchive() const {
  v1::ExportRequest request;
  request.set_format(v1::EXPORT_FORMAT_ARCHIVE);
  return referee().session.ExportArchive(request);
}

absl::StatusOr<std::vector<v1::Form>> FormsOf(const Member& member) {
  return EveryPage(member, &Session::ListForms, &v1::ListFormsResponse::mutable_forms);
}

absl::StatusOr<v1::Form> FormOf(const Member& member, const v1::Order& command) {
  v1::FillFormRequest request;
  *request.mutable_order() = command;
  ASSIGN_OR_RETURN(auto reply, ReadBy(member, member.session.FillForm(request)));
  return std::move(*reply.mutable_form());
}

absl::StatusOr<Written> Submit(const Member& member, const v1::Order& command, bool override,
                               bool validate_only) {
  if (override) {
    v1::AdjustRequest request;
    *request.mutable_override() = command;
    request.set_validate_only(validate_only);
    return Adjust(member, std::move(request));
  }
  v1::SubmitRequest request;
  *request.add_submissions()->mutable_order() = command;
  request.set_validate_only(validate_only);
  ASSIGN_OR_RETURN(auto reply, ReadBy(member, member.session.Submit(request)));
  return std::move(*reply.mutable_entries());
}

absl::StatusOr<Written> Adjust(const Member& member, v1::AdjustRequest request) {
  request.set_reason("A ruling; made at random");
  absl::StatusOr<v1::AdjustResponse> answer = member.session.Adjust(request);
  // A setting that is refused goes by its path, as in a file.
  if (answer.ok() || request.has_override() || request.has_posting())
    answer = ReadBy(member, std::move(answer));
  ASSIGN_OR_RETURN(auto reply, std::move(answer));
  return std::move(*reply.mutable_entries());
}

}  // namespace muster::sim
