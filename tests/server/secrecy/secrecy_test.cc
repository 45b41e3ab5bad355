// Two campaigns that differ in one secret look the same, through every RPC, to all who may not know
// it. They have the same clock and random source, so only the hashes of their entries may differ.
#include <array>
#include <regex>
#include <set>

#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "crypto/crypto.h"
#include "formats/archive.h"
#include "muster/public_token.h"
#include "server/notifications/news.h"
#include "server/running_server.h"
#include "server/secrecy/probes.h"
#include "server/secrecy/secret_pairs.h"
#include "sim/simulation.h"
#include "support/private_events.h"
#include "support/requests.h"

namespace muster::server {
namespace {

using test::Required;
using Names = std::set<std::string>;

constexpr char kEvidence[] = "a photograph";

// `side` is 0 or 1.
std::string Resolved(std::string text, int side) {
  for (size_t open = text.find('{'); open != std::string::npos; open = text.find('{')) {
    const size_t length = text.find('}', open) - open;
    const std::vector<std::string> ways = absl::StrSplit(text.substr(open + 1, length - 1), '|');
    text.replace(open, length + 1, ways.at(side));
  }
  return text;
}

void Submit(const sim::SimCampaign& campaign, const PairedCommand& step, int side) {
  const std::string line = Resolved(step.line, side);
  if (line.empty()) return;
  const v1::Order order = test::OrderFrom(step.who, line);
  if (step.who == "override" || order.verb() == "adjust") {
    v1::AdjustRequest request;
    *request.mutable_override() = order;
    if (order.verb() == "adjust") {
      ASSERT_EQ(SetArguments(order.arguments(), *request.mutable_posting()), absl::OkStatus());
    }
    Required(sim::Adjust(campaign.referee(), request), line);
    return;
  }
  v1::SubmitRequest request;
  v1::Submission& submission = *request.add_submissions();
  *submission.mutable_order() = order;
  for (const std::string& face : test::WordsOf(Resolved(step.dice, side))) {
    submission.add_dice(std::stoi(face));
  }
  const Session& session = campaign.PlayerOf(test::MemberOf(step.who)).session;
  submission.set_note(Resolved(step.note, side));
  request.set_validate_only(true);
  if (!step.note.empty() && !Required(session.Submit(request), line).entries(0).draft()) {
    submission.add_files()->set_name("note.txt");
    submission.mutable_files(0)->set_content(submission.note());
  }
  request.set_validate_only(false);
  Required(session.Submit(request), line);
}

std::unique_ptr<sim::SimCampaign> PlayedThrough(const SecretPair& pair, int side) {
  std::unique_ptr<sim::SimCampaign> campaign =
      Required(sim::SimCampaign::Create(rules::BuiltIn(), pair.setup, 1));
  for (const PairedCommand& step : pair.steps) Submit(*campaign, step, side);
  return campaign;
}

// One campaign of a pair behind a server, with a dispute open and a referee who plays the opponent.
class ServedCampaign {
 public:
  ServedCampaign(const SecretPair& pair, int side) : campaign_(PlayedThrough(pair, side)) {
    const Session& referee = campaign_->referee().session;
    playing_referee_ = Required(referee.Invite(Text<v1::InviteRequest>("role: ROLE_REFEREE seat: '",
                                                                       pair.opponent, "'")))
                           .token();
    Required(referee.OpenDispute(
        Text<v1::OpenDisputeRequest>("subject { entry: 1 } text: 'why?' files { name: 'a.jpg' ",
                                     "content: '", kEvidence, "' }")));
    Seal();
  }

  const sim::SimCampaign& campaign() const { return *campaign_; }
  const std::string& playing_referee() const { return playing_referee_; }

  // Voids every step. That takes back the setting too, so it is made again.
  void RewindToTheStart() const {
    Required(campaign_->referee().session.Unseal(Text<v1::UnsealRequest>("reason: 'to rewind'")));
    Required(
        campaign_->referee().session.Rewind(Text<v1::RewindRequest>("to_entry: 1 reason: 'no'")));
    Seal();
  }

  // Gives the token of a bot that `seat` has allowed, in a campaign that is now published.
  std::string OpenToOthers(const std::string& seat) const {
    const Session& referee = campaign_->referee().session;
    Required(referee.PublishCampaign(Text<v1::PublishCampaignRequest>("published: true")));
    const auto bot = Required(referee.Invite(Text<v1::InviteRequest>("role: ROLE_BOT")));
    Required(campaign_->PlayerOf(seat).session.AllowBot(
        Text<v1::AllowBotRequest>("bot: '", bot.member().id(), "' allowed: true")));
    return bot.token();
  }

  // All that a webhook would be sent of the campaign so far, without its fingerprints.
  std::string News() const {
    const Ledger& ledger = campaign_->ledger();
    const Session spectator =
        Required(ledger.OpenAsSpectator(campaign_->referee().session.campaign_id()));
    store::v1::NewsCursor cursor;
    const v1::Notification news = Required(GatherNews(spectator, absl::UnixEpoch(), cursor));
    EXPECT_EQ(news.head(), Required(campaign_->Head()));
    return std::regex_replace(news.DebugString(), std::regex("`[0-9a-f]{64}`"), "");
  }

  ProbeReply Ask(const std::string& token, const Probe& probe) const {
    return Send(client_, token, probe, Required(campaign_->Head()));
  }

 private:
  void Seal() const {
    Required(sim::Adjust(
        campaign_->referee(),
        Text<v1::AdjustRequest>("settings { changes { key: 'referee' value: 'playing' } }")));
  }

  std::unique_ptr<sim::SimCampaign> campaign_;
  std::string playing_referee_;
  std::unique_ptr<Server> server_ =
      Required(Server::Start(campaign_->ledger(), rules::BuiltIn(), {}));
  GrpcClient client_{server_->endpoint().Address()};
};

class OneSecret : public testing::TestWithParam<SecretPair> {
 protected:
  // Each command of either campaign, which is to guess the secret, and each verb left blank.
  std::vector<std::string> Orders() const {
    Names orders;
    for (const PairedCommand& step : GetParam().steps) {
      for (const int side : {0, 1}) {
        const std::string line = Resolved(step.line, side);
        if (!line.empty()) orders.insert(test::OrderFrom("anyone", line).ShortDebugString());
      }
    }
    for (const v1::Form& form : Required(sim::FormsOf(first_.campaign().referee()))) {
      orders.insert(absl::StrCat("verb: '", form.verb(), "'"));
    }
    return {orders.begin(), orders.end()};
  }

  Substitutions BlanksNow() const {
    const sim::SimCampaign& campaign = first_.campaign();
    Substitutions substitutions = {{"$SEAT", {GetParam().keeper, GetParam().opponent}},
                                   {"$ORDER", Orders()},
                                   {"$FILE", {absl::CEscape(Sha256(kEvidence))}},
                                   {"$ARCHIVE", {archive_}}};
    for (int64_t entry = Required(campaign.Head()); entry > 0; --entry) {
      substitutions["$ENTRY"].push_back(absl::StrCat(entry));
    }
    for (int turn = Required(campaign.View()).turn(); turn >= 0; --turn) {
      substitutions["$TURN"].push_back(absl::StrCat(turn));
    }
    for (const v1::Balance& balance : Required(campaign.Balances())) {
      substitutions["$ACCOUNT"].push_back(balance.account());
    }
    for (const PairedCommand& step : GetParam().steps) {
      if (step.note.empty()) continue;
      substitutions["$FILE"].push_back(absl::CEscape(Sha256(Resolved(step.note, 0))));
    }
    return substitutions;
  }

  std::vector<Probe> Probes() const {
    return ProbesFor(Required(first_.campaign().referee().session.GetCampaign({})).campaign().id(),
                     BlanksNow());
  }

  // The first difference that `token` is shown by each RPC. Tokens are the same in both campaigns.
  std::map<std::string, std::string> Differences(const std::string& token,
                                                 const std::vector<Probe>& probes) {
    std::map<std::string, std::string> differences;
    for (const Probe& probe : probes) {
      const ProbeReply one = first_.Ask(token, probe);
      const ProbeReply other = second_.Ask(token, probe);
      if (one.status.ok()) answered_.insert(probe.method->name());
      if (one == other) continue;
      differences.try_emplace(probe.method->name(),
                              absl::StrCat(probe.text, "\n", one.status.ToString(), " ", one.text,
                                           "\n", other.status.ToString(), " ", other.text));
    }
    return differences;
  }

  // A command that `token` really gives, then every guess as a preview, and then the command again.
  // They are sent at once, so the guesses follow a write that is not yet on disk. The command opens
  // no secret, and is refused only if every other guess is too.
  Probe WritesDownAStream(const std::string& token) const {
    std::vector<Probe> previews = Probes();
    std::erase_if(previews,
                  [](const Probe& probe) { return probe.method->name() != "SubmitStream"; });
    const auto first_that_gets = [&](const char* start) {
      return std::ranges::find_if(previews, [&](const Probe& probe) {
        const std::string reply = first_.Ask(token, probe).text;
        return absl::StartsWith(reply, start) && !absl::StrContains(reply, "stopped: true");
      });
    };
    const auto accepted = first_that_gets("entries");
    Probe stream = accepted != previews.end() ? *accepted : *first_that_gets("refusal");
    v1::SubmitRequest write;
    write.ParseFromString(stream.requests.front());
    write.set_validate_only(false);
    stream.requests = {write.SerializeAsString()};
    for (const Probe& preview : previews) stream.requests.push_back(preview.requests.front());
    stream.requests.push_back(write.SerializeAsString());
    return stream;
  }

  void ExpectAlikeToOutsiders() {
    const sim::SimCampaign& campaign = first_.campaign();
    const std::vector<Probe> probes = Probes();
    EXPECT_THAT(Differences(campaign.PlayerOf(GetParam().opponent).token, probes),
                testing::IsEmpty());
    EXPECT_THAT(Differences(campaign.members().back().token, probes), testing::IsEmpty());
    EXPECT_THAT(Differences(first_.playing_referee(), probes), testing::IsEmpty());
  }

  ServedCampaign first_{GetParam(), 0};
  ServedCampaign second_{GetParam(), 1};
  std::string archive_ = absl::CEscape(
      Required(WriteArchive(Required(Required(first_.campaign().Twin())->ExportArchive()))));
  Names answered_;  // The RPCs that some probe got past the refusals of.
};

TEST_P(OneSecret, HidesItFromAnOpponentASpectatorAndAPlayingReferee) {
  ASSERT_EQ(first_.campaign().Head(), second_.campaign().Head());
  ExpectAlikeToOutsiders();
}

TEST_P(OneSecret, HidesItFromThePublicAWebhookAndABotThatItsKeeperAllows) {
  const std::string bot = first_.OpenToOthers(GetParam().keeper);
  ASSERT_EQ(second_.OpenToOthers(GetParam().keeper), bot);
  const std::vector<Probe> probes = Probes();
  EXPECT_THAT(Differences(PublicToken(first_.campaign().referee().session.campaign_id()), probes),
              testing::IsEmpty());
  EXPECT_THAT(answered_, testing::IsSupersetOf({"GetView", "ListEntries", "GetBulletin"}));
  EXPECT_THAT(Differences(bot, probes), testing::IsEmpty());
  EXPECT_EQ(first_.News(), second_.News());
}

TEST_P(OneSecret, HidesItFromWritesDownAStream) {
  for (const std::string& token :
       {first_.campaign().PlayerOf(GetParam().opponent).token, first_.playing_referee()}) {
    EXPECT_THAT(Differences(token, {WritesDownAStream(token)}), testing::IsEmpty());
  }
  EXPECT_THAT(answered_, testing::ElementsAre("SubmitStream"));
}

TEST_P(OneSecret, StillHidesItOnceItsEntriesAreVoid) {
  first_.RewindToTheStart();
  second_.RewindToTheStart();
  ExpectAlikeToOutsiders();
}

TEST_P(OneSecret, ShowsItToAViewerWhomTheFilterLetsThrough) {
  const std::string owner = sim::SimCampaign::kOwnerToken;
  std::vector<Probe> probes = Probes();
  // The owner's backup holds every secret, as the host's disk does.
  std::erase_if(probes, [](const Probe& probe) { return probe.method->name() == "Backup"; });
  EXPECT_THAT(Differences(owner, probes), testing::IsEmpty()) << "the owner is sealed too";
  for (const ServedCampaign* served : {&first_, &second_}) {
    const std::string id =
        Required(served->campaign().referee().session.GetCampaign({})).campaign().id();
    Required(Required(served->campaign().ledger().Open(owner, id))
                 .Unseal(Text<v1::UnsealRequest>("reason: 'to look'")));
  }
  using testing::Key;
  EXPECT_THAT(Differences(owner, probes),
              testing::IsSupersetOf({Key("GetEntry"), Key("ListEntries"), Key("Watch"),
                                     Key("Export"), Key("GetView"), Key("GetDigest")}));

  // Equal refusals would prove nothing if a probe were merely malformed.
  // Not every pair has a battle to play as a scenario, or an account.
  // None has been restored.
  // None has an open invitation, a webhook or a calendar, and no bot acts for the owner.
  Names excused = {"CreateScenario", "ListScenarios", "ReportScenario", "Backup",
                   "ConfirmMembers", "AskForSeat",    "Admit",          "AddWebhook",
                   "TestWebhook",    "RemoveWebhook", "GetCalendar",    "AllowBot"};
  if (Required(first_.campaign().Balances()).empty()) excused.insert("GetStatement");
  for (const google::protobuf::MethodDescriptor* method : AllMethods()) {
    if (excused.contains(method->name())) continue;
    EXPECT_THAT(answered_, testing::Contains(method->name()));
  }
}

INSTANTIATE_TEST_SUITE_P(Secrecy, OneSecret, testing::ValuesIn(SecretPairs()),
                         testing::PrintToStringParamName());

// The kinds of private event that are not the same in the two campaigns of some pair.
Names SecretsThatPairsVary() {
  Names kinds;
  for (const SecretPair& pair : SecretPairs()) {
    std::map<std::string, std::array<std::string, 2>> payloads;
    for (const int side : {0, 1}) {
      for (const v1::ShownEntry& entry : Required(PlayedThrough(pair, side)->Timeline())) {
        for (const v1::ShownEvent& event : entry.events()) {
          if (event.secret()) payloads[sim::KindOf(event)].at(side) += event.payload().value();
        }
      }
    }
    for (const auto& [kind, sides] : payloads) {
      if (sides[0] != sides[1]) kinds.insert(kind);
    }
  }
  return kinds;
}

TEST(Secrecy, PairsVaryEveryPrivateEvent) {
  EXPECT_THAT(SecretsThatPairsVary(), testing::ContainerEq(test::PrivateEvents()));
}

}  // namespace
}  // namespace muster::server
