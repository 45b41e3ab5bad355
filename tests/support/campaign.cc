// Starting a campaign, changing it and auditing it.

#include "support/campaign.h"

#include <gtest/gtest.h>

#include "absl/strings/strip.h"
#include "base/settings_file.h"
#include "crypto/crypto.h"
#include "muster/ledger.h"
#include "rules/rulebook.h"
#include "store/memory/memory_store.h"
#include "support/requests.h"

namespace muster::test {
namespace {

constexpr char kOwnerToken[] = "the owner's token";
constexpr char kName[] = "test";
constexpr char kReason[] = "the test calls for it";

std::string TomlOf(const Options& options) {
  if (!options.toml.empty()) return options.toml;
  for (const Preset& preset : rules::BuiltIn().presets()) {
    if (preset.id == options.preset) return preset.toml;
  }
  throw std::runtime_error("there is no preset " + options.preset);
}

absl::Status Create(const Ledger& ledger, const Options& options) {
  absl::StatusOr<v1::Settings> settings = ReadSettings(TomlOf(options), rules::BuiltIn().presets());
  if (!settings.ok()) return settings.status();
  settings->set_physical_dice(v1::PHYSICAL_DICE_ANYONE);
  v1::CreateCampaignRequest request;
  request.set_name(kName);
  for (const std::string& module : WordsOf(options.modules)) request.add_modules(module);
  *request.mutable_settings() = ArgumentsFrom(options.settings);
  return ledger.CreateCampaign(kOwnerToken, request, *std::move(settings)).status();
}

std::string Invite(const Session& referee, v1::Role role, const std::string& seat) {
  v1::InviteRequest request;
  request.set_role(role);
  request.set_seat(seat);
  return Required(referee.Invite(request)).token();
}

template <typename Request>
Answer Attempt(const Campaign& campaign, const Request& request) {
  const int64_t head = campaign.Head();
  const std::string digest = campaign.Digest();
  const Answer answer = AnswerOf(request().status());
  if (answer != "OK" && (campaign.Head() != head || campaign.Digest() != digest)) {
    ADD_FAILURE() << "a refusal changed the campaign: " << answer;
  }
  return answer;
}

v1::SubmitRequest Submission(const std::string& who, const std::string& line, const Faces& dice) {
  v1::SubmitRequest request;
  v1::Submission& submission = *request.add_submissions();
  *submission.mutable_order() = OrderFrom(who, line);
  submission.mutable_dice()->Assign(dice.begin(), dice.end());
  return request;
}

Answer Correct(const Campaign& campaign, v1::AdjustRequest request) {
  request.set_reason(kReason);
  return Attempt(campaign, [&] { return campaign.As("referee").Adjust(request); });
}

}  // namespace

struct Campaign::Server {
  absl::Time now = absl::FromUnixSeconds(1'700'000'000);
  int draws = 0;
  v1::ShownEntry drafted;  // The last sealed order, and the head when it was given.
  int64_t drafted_at = 0;
  MemoryStore store;
  std::unique_ptr<Ledger> ledger = NewLedger();

  absl::StatusOr<v1::SubmitResponse> Submit(const Campaign& campaign, const std::string& who,
                                            const v1::SubmitRequest& request) {
    absl::StatusOr<v1::SubmitResponse> reply = campaign.As(who).Submit(request);
    if (reply.ok() && reply->entries(0).draft()) {
      drafted = reply->entries(0);
      drafted_at = campaign.Head();
    }
    return reply;
  }

  std::unique_ptr<Ledger> NewLedger() {
    const auto random = [this](size_t size) {
      return Sha256(absl::StrCat(++draws)).substr(0, size);
    };
    return std::make_unique<Ledger>(
        store, rules::BuiltIn(),
        LedgerOptions{
            .owner_token = kOwnerToken, .clock = [this] { return now; }, .random = random});
  }
};

Campaign::Campaign(const Options& options) : server_(std::make_unique<Server>()) {
  Require(AnswerOf(Create(*server_->ledger, options)), "creating the campaign");
  tokens_["referee"] = kOwnerToken;
  const Session referee = As("referee");
  const v1::View view = View();
  for (const v1::Seat& seat : view.seats()) {
    tokens_[seat.id()] = Invite(referee, v1::ROLE_PLAYER, seat.id());
  }
  tokens_["spectator"] = Invite(referee, v1::ROLE_SPECTATOR, "");
}

Campaign::~Campaign() {
  const absl::StatusOr<Session> referee = server_->ledger->Open(kOwnerToken, kName);
  const absl::StatusOr<v1::AuditResponse> audit =
      referee.ok() ? referee->Audit({}) : referee.status();
  if (!audit.ok()) {
    ADD_FAILURE() << "the audit did not run: " << audit.status();
    return;
  }
  for (const v1::Fault& fault : audit->report().faults()) {
    ADD_FAILURE() << "the audit fails: " << fault.ShortDebugString();
  }
}

Answer Campaign::TryToCreate(const Options& options) {
  return AnswerOf(Create(*Server().ledger, options));
}

void Campaign::AddTeamMate(const std::string& who, const std::string& seat, v1::Role role) {
  tokens_[who] = Invite(As("referee"), role, seat);
}

Session Campaign::As(const std::string& who) const {
  return Required(server_->ledger->Open(tokens_.at(MemberOf(who)), kName));
}

void Campaign::Do(const std::string& who, const std::string& line, const Faces& dice) {
  const std::string request = absl::StrCat(who, ": ", line);
  Required(server_->Submit(*this, who, Submission(who, line, dice)), request);
  if (dice.empty() && !Rolls().empty()) {
    throw std::runtime_error(absl::StrCat(request, ": no dice were typed for ", Rolls().front()));
  }
}

void Campaign::DoWithServerDice(const std::string& who, const std::string& line) {
  Required(As(who).Submit(Submission(who, line, {})), absl::StrCat(who, ": ", line));
}

Answer Campaign::Try(const std::string& who, const std::string& line, const Faces& dice) {
  return Attempt(*this, [&] { return server_->Submit(*this, who, Submission(who, line, dice)); });
}

Answer Campaign::TryAsOf(int64_t last_seen, const std::string& who, const std::string& line) {
  v1::SubmitRequest request = Submission(who, line, {});
  request.mutable_submissions(0)->set_last_seen(last_seen);
  return Attempt(*this, [&] { return As(who).Submit(request); });
}

v1::ShownEntry Campaign::LastEntry(const std::string& who) const {
  const bool sees_draft = who == "referee" || who == server_->drafted.actor().seat();
  if (sees_draft && server_->drafted_at == Head()) return server_->drafted;
  v1::GetEntryRequest request;
  request.set_number(Head());
  return Required(As(who).GetEntry(request)).entry();
}

void Campaign::Wait(int64_t hours) { server_->now += absl::Hours(hours); }

void Campaign::Restart() { server_->ledger = server_->NewLedger(); }

void Campaign::Override(const std::string& line) { Require(TryOverride(line), line); }

Answer Campaign::TryOverride(const std::string& line) {
  v1::AdjustRequest request;
  *request.mutable_override() = OrderFrom("referee", line);
  return Correct(*this, request);
}

void Campaign::Adjust(const std::string& account, int64_t amount) {
  Require(TryAdjust(account, amount), "adjusting " + account);
}

Answer Campaign::TryAdjust(const std::string& account, int64_t amount) {
  v1::AdjustRequest request;
  request.mutable_posting()->set_account(account);
  request.mutable_posting()->set_amount(amount);
  return Correct(*this, request);
}

void Campaign::SetBalance(const std::string& account, int64_t total) {
  if (const int64_t change = total - Balance(account); change != 0) Adjust(account, change);
}

void Campaign::Set(const std::string& settings) { Require(TrySet(settings), settings); }

Answer Campaign::TrySet(const std::string& settings) {
  v1::AdjustRequest request;
  *request.mutable_settings()->mutable_changes() = ArgumentsFrom(settings);
  return Correct(*this, request);
}

void Campaign::RewindTo(int64_t entry) {
  v1::RewindRequest request;
  request.set_to_entry(entry);
  request.set_reason(kReason);
  Required(As("referee").Rewind(request), absl::StrCat("rewinding to #", entry));
}

Lines Campaign::Amend(int64_t entry, const std::string& changes, const Faces& dice) {
  v1::AmendRequest request;
  request.set_entry(entry);
  *request.mutable_changes() = ArgumentsFrom(changes);
  request.mutable_dice()->Assign(dice.begin(), dice.end());
  request.set_reason(kReason);
  const v1::AmendResponse response =
      Required(As("referee").Amend(request), absl::StrCat("amending #", entry));
  Lines fates;
  for (const v1::Consequence& each : response.consequences()) {
    fates.push_back(absl::StrCat("#", each.entry(), " ",
                                 IdOf(*v1::Fate_descriptor()->FindValueByNumber(each.fate()))));
  }
  return fates;
}

Lines Campaign::FaultsOfForgery(int64_t entry, const std::function<void(v1::Entry&)>& forge) const {
  Archive copy = Required(As("referee").ExportArchive({}));
  v1::Entry forged;
  EXPECT_TRUE(forged.ParseFromString(copy.entries.at(entry - 1).ToString()));
  forge(forged);
  copy.entries.at(entry - 1) = forged.SerializeAsString();
  copy.fingerprint.assign(32, '\0');
  for (const SharedBytes& bytes : copy.entries) {
    copy.fingerprint = Sha256(copy.fingerprint + Sha256(bytes.view()));
  }
  const v1::AuditReport report = Verify(copy, rules::BuiltIn());
  Lines faults;
  for (const v1::Fault& fault : report.faults()) {
    const std::string line = absl::StrCat(fault.check(), " #", fault.entry(), " ", fault.account());
    faults.emplace_back(absl::StripSuffix(line, " "));
  }
  return faults;
}

}  // namespace muster::test
