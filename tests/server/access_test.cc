// Every RPC against every kind of caller.
#include <filesystem>
#include <map>
#include <set>

#include "absl/strings/escaping.h"
#include "absl/strings/str_replace.h"
#include "base/arguments.h"
#include "crypto/crypto.h"
#include "muster/v1/notification_service.pb.h"
#include "server/running_server.h"
#include "server/scenario_steps.h"
#include "support/mock_receiver.h"

namespace muster::server {
namespace {

struct Rpc {
  const google::protobuf::MethodDescriptor* method;
};
void PrintTo(const Rpc& rpc, std::ostream* out) { *out << rpc.method->name(); }

std::vector<Rpc> AllRpcs() {
  const auto methods = AllMethods();
  std::vector<Rpc> rpcs(methods.size());
  for (size_t i = 0; i < rpcs.size(); ++i) rpcs[i].method = methods[i];
  return rpcs;
}

// Each privilege may do all that those before it may. A stranger is a referee of another campaign.
// An open invitation, and someone who has asked with it, may do next to nothing.
enum class Privilege {
  kAnyone,
  kOpenInvitation,
  kWaiting,
  kStranger,
  kSpectator,
  kBot,
  kPlayer,
  kReferee,
  kOwner
};

struct Access {
  Privilege least;
  std::string request;    // One that succeeds. $GIFT is an entry with the file $PHOTO.
  std::string settings;   // What the campaign needs for that.
  bool scenario = false;  // It also needs a battle that has been played as a scenario.
  bool restored = false;  // It succeeds only after a restore.
  Privilege most = Privilege::kOwner;
};

const std::multimap<std::string, Access>& AccessTable() {
  using enum Privilege;
  const std::string command =
      "submissions { order { verb: 'agree-size' seat: 'chaos' "
      "arguments { key: 'points' value: '2500' } } }";
  static const std::multimap<std::string, Access> table = {
      {"GetServer", {kAnyone}},
      {"GetCalendar", {kAnyone, "key: '$CALENDAR'"}},

      {"ListPresets", {kStranger}},
      {"GetPreset", {kStranger, "preset: 'storm-of-chaos'"}},
      {"ListCampaigns", {kStranger}},
      {"ReadRoster", {kStranger, "file { content: 'name,models,points\\nPikemen,20,50' }"}},
      {"GetTemplates", {kStranger, "preset: 'storm-of-chaos'"}},

      {"GetCampaign", {kSpectator}},
      {"GetSettings", {kSpectator}},
      {"ListMembers", {kSpectator}},
      {"ListForms", {kSpectator}},
      {"FillForm", {kSpectator, "order { verb: 'volunteer' }"}},
      {"GetView", {kSpectator}},
      {"GetDigest", {kSpectator}},
      {"Compare", {kSpectator, "before { entry: 1 }"}},
      {"GetBulletin", {kSpectator}},
      {"GetTemplates", {kSpectator}},
      {"ReadTurnSheet", {kSpectator, "file { content: 'seat,verb\\nchaos,pass' }"}},
      {"GetHead", {kSpectator}},
      {"GetEntry", {kSpectator, "number: 1"}},
      {"ListEntries", {kSpectator}},
      {"Watch", {kSpectator, "after: 0"}},
      {"ListHashes", {kSpectator}},
      {"FindRequest", {kSpectator, "id: 'a-guess'"}},
      {"GetAttachment", {kSpectator, "entry: $GIFT sha256: '$PHOTO'"}},
      {"ListBalances", {kSpectator}},
      {"GetStatement", {kSpectator, "account: 'reserve:chaos'"}},
      {"Audit", {kSpectator}},
      {"ReportDice", {kSpectator}},
      {"ListScenarios", {kSpectator, "battle: 'altdorf'", "", true}},
      {"ListDisputes", {kSpectator}},
      {"ListComments", {kSpectator, "dispute: 'dispute-1'"}},
      {"CommentOnDispute", {kSpectator, "dispute: 'dispute-1' text: 'I saw it'"}},
      {"Export", {kSpectator, "format: EXPORT_FORMAT_CSV"}},
      {"RenameMember", {kSpectator, "name: 'Dee'"}},
      {"GetReminders", {kSpectator}},
      {"SetReminders", {kSpectator, "calendar: CALENDAR_CHANGE_ON"}},

      {"OpenDispute", {kPlayer, "subject { entry: $GIFT } text: 'why?'"}},
      {"ReportScenario", {kPlayer, "battle: 'altdorf'", "", true}},
      {"Submit", {kPlayer, command}},
      {"SubmitStream", {kPlayer, command}},
      {"AllowBot", {.least = kPlayer, .request = "bot: 'Herald' allowed: true", .most = kReferee}},

      {"Export", {kReferee, "format: EXPORT_FORMAT_ARCHIVE"}},
      {"Fork", {kReferee, "name: 'What if $CAMPAIGN'"}},
      {"CreateScenario", {kReferee, "battle: 'altdorf' again: true", "", true}},
      {"Invite", {kReferee, "role: ROLE_SPECTATOR"}},
      {"Admit", {kReferee, "members: 'Ada' seat: 'chaos'"}},
      {"AskForSeat", {.least = kOpenInvitation, .request = "name: 'Bea'", .most = kOpenInvitation}},
      {"Revoke", {kReferee, "member: 'empire' reason: 'left'"}},
      {"Unseal", {kReferee, "reason: 'to rule'", "settings { key: 'referee' value: 'playing' }"}},
      {"RotateSeeds", {kReferee}},
      {"RenameMember", {kReferee, "member: 'empire' name: 'Ben'"}},
      {"RenameCampaign", {kReferee, "name: 'Once $CAMPAIGN'"}},
      {"SetMapPicture",
       {kReferee, "picture { name: 'map.gif' content: 'GIF89a\\1\\0\\1\\0\\0\\0\\0;' }"}},
      {"WithdrawAttachment", {kReferee, "entry: $GIFT sha256: '$PHOTO'"}},
      {"Rewind", {kReferee, "to_entry: 1 reason: 'again'"}},
      {"Amend", {kReferee, "entry: $GIFT changes { key: 'amount' value: '2' } reason: 'a slip'"}},
      {"Adjust", {kReferee, "posting { account: 'reserve:chaos' amount: 5 } reason: 'owed'"}},
      {"RuleOnDispute", {kReferee, "dispute: 'dispute-1' text: 'it stands'"}},
      {"CheckRules", {kReferee, "file { content: 'system = \"club\"' } seasons: 1"}},
      {"CloseCampaign", {kReferee, "reason: 'over'"}},
      {"PublishCampaign", {kReferee, "published: false"}},
      {"AddWebhook", {kReferee, "url: '$WEBHOOK/other'"}},
      {"ListWebhooks", {kReferee}},
      {"TestWebhook", {kReferee, "number: 1"}},
      {"RemoveWebhook", {kReferee, "number: 1"}},

      {"CreateCampaign", {kOwner, "name: 'After $CAMPAIGN' preset: 'storm-of-chaos'"}},
      {"ReadSettings", {kOwner, "preset: 'storm-of-chaos'"}},
      {"Backup", {kOwner}},
      {"GetDailyBackups", {kOwner}},
      {"DeleteCampaign", {kOwner}},
      {"ConfirmMembers", {.least = kOwner, .restored = true}},
      {"Import", {kOwner, "name: 'Copy of $CAMPAIGN' chunk: '$ARCHIVE'"}},
  };
  return table;
}

class EveryRpc : public RunningServer, public testing::WithParamInterface<Rpc> {
 protected:
  // A campaign of its own for each caller, since a call may change it.
  struct CampaignAndTokens {
    std::string id;
    int64_t gift = 0;
    std::map<Privilege, std::string> tokens;
    std::string revoked;
    std::string calendar_key;
  };

  EveryRpc() {
    ServerOptions options;
    EXPECT_EQ(options.webhook_policy.Allow(receiver_.origin()), absl::OkStatus());
    server_ = Server::Start(ledger_, rules::BuiltIn(), {}, {}, options).value();
    client_ = GrpcClient(server_->endpoint().Address());
  }

  template <typename Request, typename Response>
  Response AsOwner(const std::string& campaign, const std::string& fields) {
    return client_.Ask<Response>(kOwner, Text<Request>("campaign: '", campaign, "' ", fields))
        .value();
  }

  // It is published, and has a webhook and a calendar. Gives the calendar's key.
  std::string OpenToOthers(const std::string& id) {
    AsOwner<v1::PublishCampaignRequest, v1::PublishCampaignResponse>(id, "published: true");
    AsOwner<v1::AddWebhookRequest, v1::AddWebhookResponse>(id, "url: '" + receiver_.origin() + "'");
    const auto set = AsOwner<v1::SetRemindersRequest, v1::SetRemindersResponse>(
        id, "calendar: CALENDAR_CHANGE_ON");
    return std::filesystem::path(set.reminders().calendar_path()).stem();
  }

  CampaignAndTokens Found(const Access& access) {
    CampaignAndTokens prepared{
        .id = Create(absl::StrCat("war-", ++campaigns_made_), access.settings)};
    Invite(prepared.id, "role: ROLE_PLAYER seat: 'empire'");
    prepared.tokens = {
        {Privilege::kStranger, stranger_},
        {Privilege::kSpectator, Invite(prepared.id, "role: ROLE_SPECTATOR").token()},
        {Privilege::kBot, Invite(prepared.id, "role: ROLE_BOT name: 'Herald'").token()},
        {Privilege::kPlayer, Invite(prepared.id, "role: ROLE_PLAYER seat: 'chaos'").token()},
        {Privilege::kReferee, Invite(prepared.id, "role: ROLE_REFEREE").token()},
        {Privilege::kOwner, kOwner}};
    const std::string link = prepared.tokens[Privilege::kOpenInvitation] =
        Invite(prepared.id, "open: true").token();
    prepared.tokens[Privilege::kWaiting] =
        ledger_.AskForSeat(link, Text<v1::AskForSeatRequest>("name: 'Ada'")).value().token();
    const v1::InviteResponse deputy = Invite(prepared.id, "role: ROLE_REFEREE");
    Revoke(prepared.id, deputy.member().id());
    prepared.revoked = deputy.token();
    prepared.calendar_key = OpenToOthers(prepared.id);
    prepared.gift = Gift(prepared.id, "a gift", "photo");
    const auto dispute =
        Text<v1::OpenDisputeRequest>("subject { account: 'reserve:chaos' } text: 'short'");
    EXPECT_EQ(client_.Start(prepared.tokens[Privilege::kPlayer], dispute)->Finish(),
              absl::OkStatus());
    if (access.scenario) {
      OpenBattleAtAltdorf(ledger_.Open(kOwner, prepared.id).value());
      const auto made = client_.Ask<v1::CreateScenarioResponse>(
          prepared.tokens[Privilege::kReferee],
          Text<v1::CreateScenarioRequest>("battle: 'altdorf'"));
      FightAmbush(ledger_.Open(kOwner, made.value().scenario().id()).value());
    }
    return prepared;
  }

  absl::Status Try(const Access& access, const CampaignAndTokens& prepared,
                   const std::string& token) {
    const std::unique_ptr<google::protobuf::Message> request =
        NewMessage(GetParam().method->input_type()->full_name());
    const std::string text =
        absl::StrReplaceAll(access.request, {{"$CAMPAIGN", prepared.id},
                                             {"$GIFT", absl::StrCat(prepared.gift)},
                                             {"$CALENDAR", prepared.calendar_key},
                                             {"$WEBHOOK", receiver_.origin()},
                                             {"$PHOTO", absl::CEscape(Sha256("photo"))},
                                             {"$ARCHIVE", absl::CEscape(archive_)}});
    EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(text, request.get()));
    if (const auto* campaign = request->GetDescriptor()->FindFieldByName("campaign")) {
      request->GetReflection()->SetString(request.get(), campaign, prepared.id);
    }
    const std::unique_ptr<ClientCall> call =
        client_.Start(PathOf(*GetParam().method), token, {request->SerializeAsString()});
    if (GetParam().method->name() == "Watch" && call->Read().has_value()) return absl::OkStatus();
    // A stream gives a refusal as a reply, which has no code.
    if (v1::SubmitResponse reply; GetParam().method->name() == "SubmitStream" &&
                                  reply.ParseFromString(call->Read().value_or("")) &&
                                  reply.has_refusal()) {
      const absl::Status alone = client_.Start(token, *request)->Finish();
      EXPECT_THAT(reply.refusal().sentence(), DetailOf(alone).sentence());
      return alone;
    }
    return call->Finish();
  }

  void ExpectRefused(const Access& access, const CampaignAndTokens& prepared,
                     const std::string& token, absl::StatusCode code) {
    const int64_t head = HeadOf(prepared.id).number();
    const size_t campaigns = store_.ListCampaigns("", 100)->size();
    const absl::Status refusal = Try(access, prepared, token);
    EXPECT_EQ(refusal.code(), code) << refusal;
    EXPECT_TRUE(refusal.GetPayload("type.googleapis.com/muster.v1.Refusal").has_value());
    EXPECT_EQ(HeadOf(prepared.id).number(), head);
    EXPECT_EQ(store_.ListCampaigns("", 100)->size(), campaigns);
  }

  void Check(const Access& access) {
    const CampaignAndTokens prepared = Found(access);
    for (const std::string& token : {std::string(), std::string("a-guess"), prepared.revoked}) {
      if (access.least == Privilege::kAnyone) {
        EXPECT_EQ(Try(access, prepared, token), absl::OkStatus());
      } else {
        ExpectRefused(access, prepared, token, absl::StatusCode::kUnauthenticated);
      }
    }
    const std::set<std::string> for_the_public = {"GetServer",   "GetCalendar",  "GetCampaign",
                                                  "GetHead",     "GetView",      "GetEntry",
                                                  "ListEntries", "ListBalances", "GetBulletin"};
    if (for_the_public.contains(GetParam().method->name())) {
      EXPECT_EQ(Try(access, prepared, "public:" + prepared.id), absl::OkStatus());
    } else {
      ExpectRefused(access, prepared, "public:" + prepared.id, absl::StatusCode::kPermissionDenied);
    }
    for (const auto& [privilege, token] : prepared.tokens) {
      SCOPED_TRACE(absl::StrCat("rank ", static_cast<int>(privilege), " asks ", access.request));
      if (privilege < access.least || privilege > access.most) {
        ExpectRefused(access, prepared, token, absl::StatusCode::kPermissionDenied);
      } else {
        const CampaignAndTokens fresh = Found(access);
        EXPECT_EQ(access.restored ? ledger_.RecordRestore(fresh.id) : absl::OkStatus(),
                  absl::OkStatus());
        EXPECT_EQ(Try(access, fresh, fresh.tokens.at(privilege)), absl::OkStatus());
      }
    }
  }

  MockReceiver receiver_;
  int campaigns_made_ = 0;
  const std::string stranger_ = Invite(Create("elsewhere"), "role: ROLE_REFEREE").token();
  const std::string archive_ = Export("elsewhere", "ARCHIVE");
};

TEST_P(EveryRpc, ServesThoseWhoMayAndNoOneElse) {
  const auto [first, last] = AccessTable().equal_range(GetParam().method->name());
  ASSERT_NE(first, last) << "a new RPC needs a row in the table";
  for (auto row = first; row != last; ++row) Check(row->second);
}

INSTANTIATE_TEST_SUITE_P(Access, EveryRpc, testing::ValuesIn(AllRpcs()),
                         testing::PrintToStringParamName());

using StrangerTest = RunningServer;

TEST_F(StrangerTest, LearnsOfNoOtherCampaign) {
  Create("secret");
  const std::string token = Invite(Create("mine"), "role: ROLE_REFEREE").token();
  const auto listed = client_.Ask<v1::ListCampaignsResponse>(token, v1::ListCampaignsRequest());
  ASSERT_EQ(listed.value().campaigns_size(), 1);
  EXPECT_EQ(listed->campaigns(0).id(), "mine");

  const auto refusal = [&](const std::string& campaign) {
    const auto request = Text<v1::GetHeadRequest>("campaign: '", campaign, "'");
    return absl::StrReplaceAll(client_.Start(token, request)->Finish().ToString(),
                               {{campaign, "NAME"}});
  };
  EXPECT_EQ(refusal("secret"), refusal("absent"));
}

}  // namespace
}  // namespace muster::server
