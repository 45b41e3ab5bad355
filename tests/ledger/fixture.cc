#include "ledger/fixture.h"

#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/arguments.h"
#include "base/status.h"
#include "crypto/crypto.h"

namespace muster {
namespace {

std::vector<std::string> WordsOf(absl::string_view line) {
  return absl::StrSplit(line, ' ', absl::SkipEmpty());
}

v1::Argument ArgumentFrom(const std::string& word) {
  const std::pair<std::string, std::string> parts = absl::StrSplit(word, '=');
  return MakeArgument(parts.first, parts.second);
}

}  // namespace

absl::Status FaultyStore::Append(const Write& write) {
  if (before_append) RETURN_IF_ERROR(before_append(write));
  RETURN_IF_ERROR(MemoryStore::Append(write));
  return after_append ? after_append(write) : absl::OkStatus();
}

void FaultyStore::StartAppend(const Write& write, std::function<void(absl::Status)> done) {
  held_appends.emplace_back([this, &write, done = std::move(done)] { done(Append(write)); });
  if (!holds_appends) ReleaseAppend();
}

void FaultyStore::ReleaseAppend() {
  const std::function<void()> append = std::move(held_appends.at(0));
  held_appends.pop_front();
  append();
}

absl::Status FaultyStore::ReadEntries(const std::string& campaign, int64_t after,
                                      const std::function<absl::Status(StoredEntry)>& visit) {
  ++log_reads;
  return MemoryStore::ReadEntries(campaign, after, [&](StoredEntry entry) {
    if (entry.number == unreadable) return absl::DataLossError("a block's checksum is wrong");
    return !tamper || tamper(entry) ? visit(std::move(entry)) : absl::OkStatus();
  });
}

absl::StatusOr<std::string> FaultyStore::ReadBlob(const std::string& campaign, BlobKind kind,
                                                  const std::string& sha256) {
  if (loses_files && kind == BlobKind::kAttachment) return absl::NotFoundError("lost");
  return MemoryStore::ReadBlob(campaign, kind, sha256);
}

absl::StatusOr<std::map<std::string, Tip>> FaultyStore::ReadTips(
    const std::vector<std::string>& campaigns) {
  std::map<std::string, Tip> tips;
  for (const std::string& id : campaigns) {
    RETURN_IF_ERROR(MemoryStore::ReadEntries(id, 0, [&](const StoredEntry& entry) {
      tips[id] = {entry.number, entry.hash};
      return absl::OkStatus();
    }));
    ASSIGN_OR_RETURN(const StoredDocument drafts, ReadDrafts(id));
    if (tips.contains(id)) tips[id].drafts_revision = drafts.revision;
    if (tamper_tip) tamper_tip(tips[id]);
  }
  return tips;
}

ToyCampaign::ToyCampaign(const std::string& settings, size_t loaded_campaigns)
    : options{.loaded_campaigns = loaded_campaigns} {
  Restart();
  v1::CreateCampaignRequest request = Text("name: 'War'");
  for (const std::string& word : WordsOf(settings)) *request.add_settings() = ArgumentFrom(word);
  Must(Create(request));
  Invite(Text("role: ROLE_PLAYER seat: 'red'"));
  Invite(Text("role: ROLE_PLAYER seat: 'blue'"));
  Invite(Text("role: ROLE_SPECTATOR"));
  Do("owner", "begin-turn");
}

void ToyCampaign::Restart() {
  options.owner_token = kOwnerToken;
  options.clock = [this] { return absl::FromUnixSeconds(seconds); };
  options.random = [this](size_t size) { return Sha256(absl::StrCat(++draws_)).substr(0, size); };
  ledger_ = std::make_unique<Ledger>(store, rules, options);
}

absl::StatusOr<v1::CreateCampaignResponse> ToyCampaign::Create(
    const v1::CreateCampaignRequest& request) {
  return ledger_->CreateCampaign(kOwnerToken, request, toy::DefaultSettings());
}

Session ToyCampaign::As(const std::string& who, const std::string& campaign) {
  return Must(ledger_->Open(tokens.at(who), campaign));
}

v1::InviteResponse ToyCampaign::Invite(const v1::InviteRequest& request) {
  v1::InviteResponse response = Must(As("owner").Invite(request));
  tokens[response.member().id()] = response.token();
  return response;
}

v1::SubmitRequest ToyCampaign::Batch(const std::string& lines, const std::string& more) {
  v1::SubmitRequest request = Text(more);
  for (const absl::string_view line : absl::StrSplit(lines, ';')) {
    v1::Submission& submission = *request.add_submissions();
    v1::Order& order = *submission.mutable_order();
    for (const std::string& word : WordsOf(line)) {
      const v1::Argument argument = ArgumentFrom(word);
      if (order.verb().empty()) {
        order.set_verb(word);
      } else if (argument.key() == "--as") {
        order.set_seat(argument.value());
      } else if (argument.key() == "--note") {
        submission.set_note(argument.value());
      } else if (argument.key() == "--attach") {
        *submission.add_files() = Text("name: 'list.txt' content: '", argument.value(), "'");
      } else if (argument.key() == "--dice") {
        submission.MergeFrom(
            v1::Submission(Text("typed_dice: true dice: [", argument.value(), "]")));
      } else {
        *order.add_arguments() = argument;
      }
    }
  }
  return request;
}

absl::StatusOr<v1::SubmitResponse> ToyCampaign::Try(const std::string& who,
                                                    const std::string& lines,
                                                    const std::string& more) {
  return As(who).Submit(Batch(lines, more));
}

v1::ShownEntry ToyCampaign::Do(const std::string& who, const std::string& lines) {
  const v1::SubmitResponse reply = Must(Try(who, lines));
  return *std::find_if(reply.entries().rbegin(), reply.entries().rend(),
                       [](const v1::ShownEntry& entry) { return !entry.record().has_seeded(); });
}

v1::RewindResponse ToyCampaign::RewindTo(int64_t entry, const std::string& more) {
  return Must(As("owner").Rewind(Text("to_entry: ", entry, " reason: 'a slip' ", more)));
}

int64_t ToyCampaign::Head() { return Must(As("owner").GetHead({})).head().number(); }

std::string ToyCampaign::Digest(const std::string& who) {
  return Must(As(who).GetDigest({})).digest();
}

int64_t ToyCampaign::Balance(const std::string& account) {
  return Must(As("owner").ListBalances(Text("account: '", account, "'"))).balances(0).amount();
}

v1::ShownEntry ToyCampaign::Entry(int64_t number, const std::string& who) {
  return Must(As(who).GetEntry(Text("number: ", number))).entry();
}

std::vector<std::string> ToyCampaign::Faults(const std::string& campaign) {
  return Faults(Must(As("owner", campaign).Audit({})).report());
}

std::vector<std::string> ToyCampaign::Faults(const v1::AuditReport& report) {
  std::vector<std::string> faults;
  for (const v1::Fault& fault : report.faults()) {
    const std::string line = absl::StrCat(fault.check(), " #", fault.entry(), " ", fault.account());
    faults.emplace_back(absl::StripSuffix(line, " "));
  }
  return faults;
}

}  // namespace muster
