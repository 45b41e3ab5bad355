#include "server/secrecy/probes.h"

#include <google/protobuf/text_format.h>
#include <gtest/gtest.h>

#include <regex>

#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "base/arguments.h"
#include "muster/v1/archive_service.pb.h"

namespace muster::server {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

const std::map<std::string, std::vector<std::string>>& ProbeTable() {
  static const std::map<std::string, std::vector<std::string>> table = {
      {"GetServer", {""}},
      {"Backup", {""}},
      {"GetDailyBackups", {""}},
      {"AddWebhook", {"url: 'http://chat.example'"}},
      {"ListWebhooks", {""}},
      {"TestWebhook", {"number: 1"}},
      {"RemoveWebhook", {"number: 1"}},
      {"GetReminders", {""}},
      {"SetReminders", {""}},
      {"GetCalendar", {"key: 'a-guess'"}},
      {"PublishCampaign", {"published: true", "published: false"}},
      {"AllowBot", {"bot: 'bot' allowed: true"}},
      {"GetBulletin", {"", "turn: $TURN"}},
      {"ReadRoster", {"file { content: 'name,models,points\\nPikemen,20,50' }"}},
      {"ReadTurnSheet",
       {"file { content: 'seat,verb\\n$SEAT,pass\\n$SEAT,ready\\n,begin-turn' }",
        "file { content: 'verb,army,unit\\nrejoin,a,b\\ncancel,,' }"}},
      {"CheckRules", {"file { content: 'system = \"club\"' } seasons: 0"}},
      {"ReadSettings", {"preset: 'storm-of-chaos'"}},
      {"GetTemplates", {"", "preset: 'storm-of-chaos'"}},
      {"ListPresets", {""}},
      {"GetPreset", {"preset: 'storm-of-chaos'"}},
      {"ListCampaigns", {""}},
      {"CreateCampaign", {"name: 'Another' preset: 'storm-of-chaos'"}},
      {"GetCampaign", {""}},
      {"GetSettings", {"", "at { turn: $TURN }"}},
      {"CloseCampaign", {"reason: 'over'"}},
      {"DeleteCampaign", {""}},

      {"ListMembers", {""}},
      {"Invite",
       {"role: ROLE_SPECTATOR", "role: ROLE_PLAYER seat: '$SEAT'",
        "role: ROLE_PLAYER seat: '$SEAT' hand_over: true drop_sealed_orders: true"}},
      {"Revoke", {"member: '$SEAT' reason: 'left'"}},
      {"Unseal", {"reason: 'to rule'"}},
      {"RenameMember", {"name: 'Ada'", "member: '$SEAT' name: 'Ben'"}},
      {"RenameCampaign", {"name: 'Another name'"}},
      {"SetMapPicture",
       {"",
        R"(picture { name: 'dot.gif' content: 'GIF89a\1\0\1\0\0\0\0,\0\0\0\0\1\0\1\0\0\2\2D\1\0;' })"}},
      {"AskForSeat", {"name: 'Ada'"}},
      {"Admit", {"members: '$SEAT' seat: '$SEAT'"}},
      {"ConfirmMembers", {"", "revoke: '$SEAT'"}},

      {"Submit",
       {"submissions { order { $ORDER } }", "submissions { order { $ORDER seat: '$SEAT' } }",
        "submissions { order { $ORDER } typed_dice: true }",
        "submissions { order { $ORDER } } submissions { order { verb: 'no-such-verb' } }"}},
      {"SubmitStream",
       {"submissions { order { $ORDER } }",
        "submissions { order { $ORDER } } reply: REPLY_HEAD_ONLY"}},
      {"ListForms", {"", "seat: '$SEAT'", "at { entry: $ENTRY }"}},
      {"FillForm", {"order { $ORDER }", "order { $ORDER seat: '$SEAT' }"}},
      {"GetView", {"", "seen_by: '$SEAT'", "at { entry: $ENTRY }", "at { turn: $TURN }"}},
      {"GetDigest", {"", "seen_by: '$SEAT'", "at { entry: $ENTRY }"}},
      {"Compare", {"before { entry: $ENTRY }", "before { entry: 1 } seen_by: '$SEAT'"}},

      {"GetHead", {""}},
      {"GetEntry",
       {"number: $ENTRY", "number: $ENTRY with_stored_bytes: true",
        "number: $ENTRY seen_by: '$SEAT'"}},
      {"ListEntries",
       {"", "with_void: true", "with_void: true with_stored_bytes: true", "page_size: 7",
        "seat: '$SEAT'", "turn: $TURN", "with_void: true seen_by: '$SEAT'"}},
      {"Watch", {"after: 0"}},
      {"ListHashes", {""}},
      {"GetAttachment", {"entry: $ENTRY sha256: '$FILE'"}},
      {"WithdrawAttachment", {"entry: $ENTRY sha256: '$FILE'"}},
      {"FindRequest", {"id: 'a-guess'"}},
      {"ListBalances", {"", "at { entry: $ENTRY }"}},
      {"GetStatement", {"account: '$ACCOUNT'"}},
      {"Audit", {""}},
      {"ReportDice", {""}},
      {"RotateSeeds", {""}},

      {"Rewind", {"undo: true", "redo: true", "to_entry: $ENTRY reason: 'again'"}},
      {"Amend",
       {"entry: $ENTRY reason: 'a slip'", "entry: $ENTRY drop: true reason: 'a slip'",
        "edits { entry: $ENTRY dice: 1 } reason: 'a slip'",
        "edits { entry: $ENTRY fill_form: true } reason: 'to look'",
        "edits { entry: $ENTRY order: 1 fill_form: true } reason: 'to look'",
        "edits { entry: $ENTRY insert { verb: 'ready' } } reason: 'forgotten'"}},
      {"Adjust",
       {"posting { account: '$ACCOUNT' amount: -1 } reason: 'owed'",
        "override { $ORDER } reason: 'a slip'",
        "settings { changes { key: 'referee' value: 'neutral' } } reason: 'to look'"}},

      {"CreateScenario", {"battle: 'altdorf'", "battle: '0603'"}},
      {"ListScenarios", {"battle: 'altdorf'"}},
      {"ReportScenario", {"battle: 'altdorf' seat: '$SEAT'"}},

      {"ListDisputes", {""}},
      {"ListComments", {"dispute: 'dispute-1'"}},
      {"OpenDispute", {"subject { entry: $ENTRY } text: 'why?'"}},
      {"CommentOnDispute", {"dispute: 'dispute-1' text: 'I saw it'"}},
      {"RuleOnDispute", {"dispute: 'dispute-1' text: 'it stands'"}},

      {"Export",
       {"format: EXPORT_FORMAT_JSONL", "format: EXPORT_FORMAT_CSV", "format: EXPORT_FORMAT_HLEDGER",
        "format: EXPORT_FORMAT_ARCHIVE validate_only: true"}},
      {"Import", {"name: 'Copy' chunk: '$ARCHIVE'"}},
      {"Fork", {"name: 'What if'"}},
  };
  return table;
}

std::vector<std::string> FillIn(std::vector<std::string> texts,
                                const Substitutions& substitutions) {
  for (const auto& [blank, values] : substitutions) {
    std::vector<std::string> filled;
    for (const std::string& text : texts) {
      if (!absl::StrContains(text, blank)) {
        filled.push_back(text);
        continue;
      }
      for (const std::string& value : values) {
        filled.push_back(absl::StrReplaceAll(text, {{blank, value}}));
      }
    }
    texts = std::move(filled);
  }
  return texts;
}

Probe ProbeOf(const google::protobuf::MethodDescriptor& method, const std::string& text,
              const std::string& campaign) {
  const google::protobuf::Descriptor& type = *method.input_type();
  const std::unique_ptr<Message> request = NewMessage(type.full_name());
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(text, request.get())) << text;
  if (const FieldDescriptor* field = type.FindFieldByName("campaign")) {
    request->GetReflection()->SetString(request.get(), field, campaign);
  }
  const FieldDescriptor* preview = type.FindFieldByName("validate_only");
  if (preview != nullptr && method.name() != "Export") {
    request->GetReflection()->SetBool(request.get(), preview, true);
  }
  return {&method, text, {request->SerializeAsString()}};
}

// An entry's hash covers its secrets, and each campaign of a pair has a server of its own.
void ClearWhatMayDiffer(Message& message) {
  const google::protobuf::Reflection& reflection = *message.GetReflection();
  std::vector<const FieldDescriptor*> fields;
  reflection.ListFields(message, &fields);
  for (const FieldDescriptor* field : fields) {
    const std::string& name = field->name();
    if (name == "hash" || name == "inner_hash" || name == "inner_hashes" || name == "grpc_port") {
      reflection.ClearField(&message, field);
    } else if (field->message_type() != nullptr && field->is_repeated()) {
      for (int i = 0; i < reflection.FieldSize(message, field); ++i) {
        ClearWhatMayDiffer(*reflection.MutableRepeatedMessage(&message, field, i));
      }
    } else if (field->message_type() != nullptr) {
      ClearWhatMayDiffer(*reflection.MutableMessage(&message, field));
    }
  }
}

}  // namespace

std::vector<Probe> ProbesFor(const std::string& campaign, const Substitutions& substitutions) {
  std::vector<Probe> probes;
  for (const google::protobuf::MethodDescriptor* method : AllMethods()) {
    const auto row = ProbeTable().find(method->name());
    if (row == ProbeTable().end()) {
      ADD_FAILURE() << method->name() << " needs a row in the table of probes";
      continue;
    }
    for (const std::string& text : FillIn(row->second, substitutions)) {
      probes.push_back(ProbeOf(*method, text, campaign));
    }
  }
  return probes;
}

ProbeReply Send(const GrpcClient& client, const std::string& token, const Probe& probe,
                int64_t entries) {
  const std::unique_ptr<ClientCall> call =
      client.Start(PathOf(*probe.method), token, probe.requests);
  const std::unique_ptr<Message> part = NewMessage(probe.method->output_type()->full_name());
  const auto* exported = dynamic_cast<const v1::ExportResponse*>(part.get());
  ProbeReply reply;
  for (int64_t read = 1; const std::optional<std::string> bytes = call->Read(); ++read) {
    EXPECT_TRUE(part->ParseFromString(*bytes));
    ClearWhatMayDiffer(*part);
    reply.text += exported != nullptr ? exported->chunk() : part->ShortDebugString();
    if (probe.method->name() == "Watch" && read == entries) return reply;
  }
  reply.status = call->Finish();
  if (exported != nullptr) {
    static const std::regex hashes(R"re("(inner_)?hash": ?"[0-9a-f]{64}")re");
    reply.text = std::regex_replace(reply.text, hashes, "");
  }
  if (probe.method->name() == "GetBulletin") {
    static const std::regex fingerprint("`[0-9a-f]{64}`");
    reply.text = std::regex_replace(reply.text, fingerprint, "");
  }
  return reply;
}

}  // namespace muster::server
