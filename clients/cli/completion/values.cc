#include "cli/completion/values.h"

#include <algorithm>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "cli/input/order_builder.h"
#include "cli/output/forms.h"
#include "muster/v1/dispute_service.pb.h"
#include "muster/v1/file_service.pb.h"
#include "muster/v1/ledger_service.pb.h"
#include "muster/v1/member_service.pb.h"

namespace muster::cli::completion {
namespace {

using CandidateList = absl::StatusOr<std::vector<Candidate>>;

struct ValueQuery {
  const PartialLine& line;
  const std::string& typed;
  Client& client;

  // About the campaign in use.
  template <typename Reply>
  absl::StatusOr<Reply> Call(const google::protobuf::Message& request) const {
    RETURN_IF_ERROR(client.Open());
    return client.Call<Reply>(request);
  }
};

using ValueSource = CandidateList (*)(const ValueQuery&);

CandidateList Seats(const ValueQuery& query) {
  RETURN_IF_ERROR(query.client.Open());
  std::vector<Candidate> found;
  for (const v1::Seat& seat : query.client.campaign().seats()) {
    found.push_back({seat.id(), seat.name()});
  }
  return found;
}

CandidateList Accounts(const ValueQuery& query) {
  ASSIGN_OR_RETURN(const auto reply,
                   query.Call<v1::ListBalancesResponse>(v1::ListBalancesRequest()));
  std::vector<Candidate> found;
  for (const v1::Balance& each : reply.balances()) found.push_back({each.account(), each.title()});
  return found;
}

CandidateList Armies(const ValueQuery& query) {
  constexpr std::string_view kArmy = "army:";
  ASSIGN_OR_RETURN(std::vector<Candidate> found, Accounts(query));
  std::erase_if(found, [&](const Candidate& each) { return !each.word.starts_with(kArmy); });
  for (Candidate& army : found) army.word.erase(0, kArmy.size());
  return found;
}

CandidateList Tables(const ValueQuery& query) {
  ASSIGN_OR_RETURN(const auto reply, query.Call<v1::GetViewResponse>(v1::GetViewRequest()));
  std::vector<Candidate> found;
  for (const v1::Table& table : reply.view().tables())
    found.push_back({table.key(), table.title()});
  return found;
}

CandidateList Battles(const ValueQuery& query) {
  ASSIGN_OR_RETURN(const auto reply, query.Call<v1::GetViewResponse>(v1::GetViewRequest()));
  std::vector<Candidate> found;
  for (const v1::Mark& mark : reply.view().map().marks()) {
    if (mark.kind() == "battle") found.push_back({mark.id(), mark.name()});
  }
  return found;
}

CandidateList Members(const ValueQuery& query) {
  ASSIGN_OR_RETURN(const auto reply, query.Call<v1::ListMembersResponse>(v1::ListMembersRequest()));
  std::vector<Candidate> found;
  for (const v1::Member& member : reply.members()) {
    if (!member.revoked()) found.push_back({member.id(), member.name()});
  }
  return found;
}

CandidateList Disputes(const ValueQuery& query) {
  ASSIGN_OR_RETURN(const auto reply,
                   query.Call<v1::ListDisputesResponse>(v1::ListDisputesRequest()));
  std::vector<Candidate> found;
  for (const v1::Dispute& dispute : reply.disputes()) found.push_back({dispute.id()});
  return found;
}

// Those with a login of their own need no server, and a member's token lists only its own.
CandidateList Campaigns(const ValueQuery& query) {
  ASSIGN_OR_RETURN(const Config config, LoadConfig());
  std::vector<Candidate> found;
  for (const LoginLink& login : config.logins) {
    if (!login.campaign.empty()) found.push_back({login.campaign});
  }
  if (!query.client.Connect().ok()) return found;
  const auto reply = query.client.Call<v1::ListCampaignsResponse>(v1::ListCampaignsRequest());
  if (!reply.ok()) return found;
  for (const v1::Campaign& each : reply->campaigns()) found.push_back({each.id(), each.name()});
  return found;
}

absl::StatusOr<v1::ListPresetsResponse> ListPresets(Client& client) {
  RETURN_IF_ERROR(client.Connect());
  return client.Call<v1::ListPresetsResponse>(v1::ListPresetsRequest());
}

CandidateList Presets(const ValueQuery& query) {
  ASSIGN_OR_RETURN(const auto reply, ListPresets(query.client));
  std::vector<Candidate> found;
  for (const v1::Preset& preset : reply.presets()) found.push_back({preset.id(), preset.summary()});
  return found;
}

CandidateList Modules(const ValueQuery& query) {
  ASSIGN_OR_RETURN(const auto reply, ListPresets(query.client));
  const std::string wanted = query.line.OptionValue("--preset");
  const std::string listed = query.typed.substr(0, query.typed.rfind(',') + 1);
  const std::set<std::string> chosen = absl::StrSplit(listed, ',');
  std::vector<Candidate> found;
  for (const v1::Preset& preset : reply.presets()) {
    if (!wanted.empty() && preset.id() != wanted) continue;
    for (const std::string& name : preset.modules()) {
      if (!chosen.contains(name)) found.push_back({listed + name});
    }
  }
  return found;
}

CandidateList Templates(const ValueQuery& query) {
  v1::GetTemplatesRequest request;
  request.set_preset(query.line.OptionValue("--preset"));
  RETURN_IF_ERROR(request.preset().empty() ? query.client.Open() : query.client.Connect());
  ASSIGN_OR_RETURN(const auto reply, query.client.Call<v1::GetTemplatesResponse>(request));
  std::vector<Candidate> found;
  for (const v1::Template& each : reply.templates()) found.push_back({each.table()});
  return found;
}

// The seats whose forms to offer. A referee may have yet to type --as, so every seat's are offered.
absl::StatusOr<std::vector<std::string>> ActingSeats(const ValueQuery& query) {
  RETURN_IF_ERROR(query.client.Open());
  const v1::GetCampaignResponse& campaign = query.client.campaign();
  std::vector<std::string> seats = {query.line.OptionValue("--as")};
  if (seats[0].empty() && campaign.caller().role() == v1::ROLE_REFEREE &&
      campaign.sees_everything() && query.line.command != "override") {
    for (const v1::Seat& seat : campaign.seats()) seats.push_back(seat.id());
  }
  return seats;
}

CandidateList Verbs(const ValueQuery& query) {
  ASSIGN_OR_RETURN(const std::vector<std::string> seats, ActingSeats(query));
  std::vector<Candidate> found;
  for (const std::string& seat : seats) {
    v1::ListFormsRequest request;
    request.set_seat(seat);
    ASSIGN_OR_RETURN(const auto reply, query.client.Call<v1::ListFormsResponse>(request));
    for (const v1::Form& form : reply.forms()) {
      if (!form.has_unavailable() && form.override() == (query.line.command == "override")) {
        found.push_back({form.verb(), form.help()});
      }
    }
  }
  return found;
}

// The keys not yet given, or the choices for the key that `typed` starts with.
void AddFields(const Repeated<v1::Field>& fields, const std::string& typed,
               std::vector<Candidate>& found) {
  for (const v1::Field& field : fields) {
    const std::string stem = field.key() + "=";
    if (field.type() == v1::FIELD_TYPE_GROUP) {
      for (int row = 0; row < field.rows_size() && row < field.max(); ++row) {
        AddFields(field.rows(row).fields(), typed, found);
      }
    } else if (!typed.starts_with(stem)) {
      if (field.value().empty()) found.push_back({stem, field.help()});
    } else if (field.type() == v1::FIELD_TYPE_FLAG && field.choices().empty()) {
      found.insert(found.end(), {{stem + "true"}, {stem + "false"}});
    } else {
      for (const v1::Choice& choice : field.choices()) {
        if (!choice.has_unavailable())
          found.push_back({stem + choice.value(), ChoiceNotes(choice)});
      }
    }
  }
}

CandidateList Fields(const ValueQuery& query) {
  const std::vector<std::string>& words = query.line.arguments;
  const OrderArgs typed{.verb = words.front(), .pairs = {words.begin() + 1, words.end()}};
  ASSIGN_OR_RETURN(v1::Order order, typed.ToOrder());
  ASSIGN_OR_RETURN(const std::vector<std::string> seats, ActingSeats(query));
  std::vector<Candidate> found;
  for (const std::string& seat : seats) {
    order.set_seat(seat);
    const absl::StatusOr<v1::Form> form = FillForm(order, query.client);
    if (form.ok()) AddFields(form->fields(), query.typed, found);
  }
  return found;
}

// Null if it is free text. `kind` is the manual's word, after the command or the option where that
// word alone does not tell.
ValueSource SourceOf(const std::string& kind) {
  static const std::map<std::string, ValueSource> sources = {
      {"SEAT", Seats},
      {"ACCOUNT", Accounts},
      {"ARMY", Armies},
      {"MEMBER", Members},
      {"BOT", Members},
      {"DISPUTE", Disputes},
      {"PRESET", Presets},
      {"MODULES", Modules},
      {"VERB", Verbs},
      {"table NAME", Tables},
      {"template TABLE", Templates},
      {"preset NAME", Presets},
      {"--preset NAME", Presets},
      {"BATTLE", Battles},
      {"use NAME", Campaigns},
      {"delete NAME", Campaigns},
      {"--campaign NAME", Campaigns},
      {"do KEY=VALUE", Fields},
      {"override KEY=VALUE", Fields},
  };
  const auto found = sources.find(kind);
  return found == sources.end() ? nullptr : found->second;
}

}  // namespace

absl::StatusOr<Candidates> ValuesFor(const ArgParser::Parameter& parameter, const PartialLine& line,
                                     const std::string& typed, Client& client) {
  static const std::set<std::string> paths = {"FILE", "DIR", "TOML", "CSV", "ARCHIVE"};
  Candidates found;
  for (const std::string& choice : parameter.choices) found.all.push_back({choice});
  const std::string owner = parameter.names.empty() ? line.command : parameter.names.back();
  // As in SEAT|referee|spectator.
  for (const std::string& kind : std::vector<std::string>(absl::StrSplit(parameter.value, '|'))) {
    found.files |= paths.contains(kind);
    if (std::ranges::all_of(kind, absl::ascii_islower)) found.all.push_back({kind});
    ValueSource source = SourceOf(kind);
    if (source == nullptr) source = SourceOf(absl::StrCat(owner, " ", kind));
    if (source == nullptr) continue;
    ASSIGN_OR_RETURN(const std::vector<Candidate> more, source({line, typed, client}));
    found.all.insert(found.all.end(), more.begin(), more.end());
  }
  return found;
}

}  // namespace muster::cli::completion
