#include "ledger/toy_game.h"

#include <algorithm>
#include <map>

#include "base/arguments.h"
#include "base/state_codec.h"
#include "base/status.h"
#include "muster/amendment_rules.h"
#include "muster/refusal.h"
#include "toy.pb.h"

namespace muster::toy {
namespace {

namespace api = muster::v1;
using google::protobuf::Any;
using google::protobuf::DynamicCastToGenerated;
using google::protobuf::Message;

const std::vector<VerbInfo> kVerbs = {
    {"begin-turn", api::GIVER_REFEREE},
    {"spend"},
    {"raid"},
    {"duel"},
    {"plot", api::GIVER_SEAT, Secrecy::kAll},
    {"unplot", api::GIVER_SEAT, Secrecy::kAll},
    {"scout", api::GIVER_SEAT, Secrecy::kCommand},
    {"pray"},
    {"expose"},
    {"report"},
    {"confirm"},
    {"accept", api::GIVER_REFEREE},
    {"contest", api::GIVER_ANYONE},
    {"win"},
    {"crown", api::GIVER_REFEREE, Secrecy::kNone, /*override=*/true},
};

std::string Other(const std::string& seat) { return seat == "red" ? "blue" : "red"; }

int64_t IncomeOf(const api::Settings& settings) {
  v1::Settings section;
  settings.sections(0).UnpackTo(&section);
  return section.income();
}

v1::Event EventOf(v1::Details* (v1::Event::*kind)(), const std::string& seat, int64_t amount = 0,
                  const std::string& word = "") {
  v1::Event event;
  v1::Details& details = *(event.*kind)();
  details.set_seat(seat);
  details.set_amount(amount);
  details.set_word(word);
  return event;
}

const v1::Details& DetailsOf(const v1::Event& event) {
  return static_cast<const v1::Details&>(
      event.GetReflection()->GetMessage(event, ChosenMember(event)));
}

Postings Gain(const std::string& seat, int64_t amount, const std::string& why) {
  return Transfer(amount, CounterAccount(why), ReserveAccount(seat), why);
}

struct ToyState {
  std::map<std::string, int> rolls;  // This turn, by seat.
  std::map<std::string, std::string> plots;
  std::map<std::string, bool> ruined;
  std::string reporter;
  int64_t reported = 0;
  std::string crown;
  bool operator==(const ToyState&) const = default;
};

class ToyGame final : public Game, public AmendmentRules {
 public:
  explicit ToyGame(const Quirks& quirks) : quirks_(quirks) {}

  std::unique_ptr<Game> Clone() const override { return std::make_unique<ToyGame>(*this); }
  bool Equals(const Game& other) const override {
    return state_ == static_cast<const ToyGame&>(other).state_;
  }
  absl::Status Configure(const api::Settings&) override { return absl::OkStatus(); }

  void Save(StateWriter& out) const override { out(state_); }
  void Load(StateReader& in) override { in(state_); }

  absl::Status Apply(const Message& payload, const LedgerState&) override {
    if (const auto* own = DynamicCastToGenerated<api::Event>(&payload)) {
      if (own->has_turn_began()) state_.rolls.clear();
      return absl::OkStatus();
    }
    const auto* known = DynamicCastToGenerated<v1::Event>(&payload);
    if (known == nullptr || ChosenMember(*known) == nullptr ||
        (known->has_looted() && !quirks_.knows_looted)) {
      return absl::UnimplementedError("it holds an unknown event");
    }
    const v1::Event& event = *known;
    const v1::Details& details = DetailsOf(event);
    if (event.has_looted() || event.has_dueled() || event.has_scouted()) {
      ++state_.rolls[details.seat()];
    }
    if (event.has_plotted()) state_.plots[details.seat()] = details.word();
    if (event.has_reported()) state_.reporter = details.seat();
    if (event.has_reported()) state_.reported = details.amount();
    if (event.has_confirmed() || event.has_contested()) state_.reporter.clear();
    if (event.has_crowned()) state_.crown = details.seat();
    if (event.has_ruined()) state_.ruined[details.seat()] = true;
    return absl::OkStatus();
  }

  std::vector<const VerbInfo*> Verbs() const override {
    std::vector<const VerbInfo*> verbs;
    verbs.reserve(kVerbs.size());
    for (const VerbInfo& verb : kVerbs) verbs.push_back(&verb);
    return verbs;
  }

  absl::StatusOr<const VerbInfo*> VerbOf(const api::Order& typed) const override {
    std::string name = typed.verb();
    if (v1::Command command; typed.command().UnpackTo(&command)) {
      name = IdOf(*ChosenMember(command));
    }
    const auto verb = std::ranges::find(kVerbs, name, &VerbInfo::name);
    if (verb == kVerbs.end()) return Unknown("UNKNOWN_NAME", "there is no such verb");
    return &*verb;
  }

  absl::StatusOr<ParsedCommand> Parse(const api::Order& typed, const Context&) const override {
    if (typed.has_command()) return ParsedCommand{typed.command()};
    v1::Command command;
    ASSIGN_OR_RETURN(const auto* verb, FindField(*command.GetDescriptor(), typed.verb()));
    RETURN_IF_ERROR(
        SetArguments(typed.arguments(), *command.GetReflection()->MutableMessage(&command, verb)));
    ParsedCommand parsed;
    parsed.packed.PackFrom(command);
    return parsed;
  }

  absl::Status Decide(const ParsedCommand& parsed, Decision& decision) const override {
    ++quirks_.decisions;
    if (quirks_.before_deciding) quirks_.before_deciding();
    v1::Command command;
    parsed.packed.UnpackTo(&command);
    const std::string seat = decision.context().actor.seat();
    if (command.has_spend()) return Spend(command.spend(), seat, decision);
    if (command.has_confirm() || command.has_accept()) return Confirm(seat, decision);
    if (command.has_begin_turn()) BeginTurn(decision);
    if (command.has_raid()) Loot(kD6, seat, decision);
    if (command.has_duel()) Duel(seat, decision);
    DecideSecrets(command, seat, decision);
    DecideWords(command, seat, decision);
    if (quirks_.refuses_after_rolling) return Refuse("TOO_LOW", "the roll was too low");
    return absl::OkStatus();
  }

  api::Form FormFor(const api::Order&, const Context&) const override {
    api::Form form;
    api::Field& group = *form.add_fields();
    api::Field& word = *group.add_rows()->add_fields();
    for (const auto& [seat, plot] : state_.plots) {
      api::Choice& choice = *word.add_choices();
      choice.set_value(plot);
      *choice.mutable_audience() = Only(seat);
    }
    word.add_choices()->set_value("unmarked");
    return form;
  }

  void Start(Decision& decision) const override {
    for (const std::string seat : {"red", "blue"}) {
      decision.Emit(EventOf(&v1::Event::mutable_endowed, seat, 100), Everyone(),
                    Gain(seat, 100, "opening"));
    }
  }

  absl::Status CheckSettings(const api::Settings& settings, const Context&) const override {
    return Rules().Check(settings);
  }

  absl::Status CheckAdjustment(const api::Adjust& adjust, const Context&) const override {
    for (const auto& [seat, ruined] : state_.ruined) {
      if (adjust.account() == ReserveAccount(seat).name) {
        return Refuse("RUINED", seat, " is ruined");
      }
    }
    return absl::OkStatus();
  }

  void RunAutomaticSteps(Decision& decision) const override {
    for (const std::string seat : {"red", "blue"}) {
      if (Balance(seat, decision) > 0 || state_.ruined.contains(seat)) continue;
      decision.Emit(EventOf(&v1::Event::mutable_ruined, seat), Everyone(), {});
    }
  }

  const AmendmentRules* amendment_rules() const override { return this; }
  absl::Status CheckNotOverruled(const api::Entry&, const api::Play&,
                                 const Context&) const override {
    return absl::OkStatus();
  }
  std::optional<Any> SettlementAfter(const api::Entry&, const api::Play&) const override {
    return std::nullopt;
  }
  std::vector<int64_t> SourcesOf(const api::PlayEvent&, EarlierEntries,
                                 const Context&) const override {
    return {};
  }

  std::optional<Any> AcceptanceOf(const Any& packed, const Context&) const override {
    v1::Command command;
    if (!packed.UnpackTo(&command) || !command.has_confirm()) return std::nullopt;
    command.mutable_accept();
    Any acceptance;
    acceptance.PackFrom(command);
    return acceptance;
  }

  std::vector<api::Order> Withdrawals(const std::string& seat) const override {
    if (PlotOf(seat).empty()) return {};
    api::Order typed;
    typed.set_verb("unplot");
    return {typed};
  }

  void RenderWaiting(const Context&, api::View& view) const override {
    view.add_waiting()->set_seat(state_.reporter.empty() ? "" : Other(state_.reporter));
  }

  void Render(const Context& context, api::View& view) const override {
    view.set_phase("raiding");
    api::Fact& crown = *view.add_facts();
    crown.set_key("crown");
    crown.mutable_value()->set_text(state_.crown);
    *crown.mutable_audience() = Everyone();
    api::Table& table = *view.add_tables();
    table.set_key("plots");
    table.add_columns()->set_key("word");
    table.add_columns()->set_timed(true);
    for (const auto& [seat, plot] : state_.plots) {
      if (plot.empty()) continue;
      api::Row& row = *table.add_rows();
      row.set_key(seat);
      row.add_cells()->set_text(plot);
      row.add_cells()->set_number(absl::ToUnixSeconds(context.time));
      api::Mark& mark = *view.mutable_map()->add_marks();
      api::Fact& fact = *view.add_facts();
      mark.set_name(plot);
      fact.set_key(plot);
      *row.mutable_audience() = *mark.mutable_audience() = *fact.mutable_audience() = Only(seat);
    }
  }

  Description Describe(const Message& payload, const Context&) const override {
    if (payload.GetDescriptor() != v1::Event::descriptor()) return {};
    const auto& event = static_cast<const v1::Event&>(payload);
    const v1::Details& details = DetailsOf(event);
    const std::string kind = IdOf(*ChosenMember(event));
    const std::string what =
        details.word().empty() ? absl::StrCat(details.amount()) : details.word();
    return {absl::StrCat(details.seat(), " ", kind, " ", what, "."), kind};
  }

  std::vector<api::Balance> Holdings(const Context&) const override {
    std::vector<api::Balance> holdings;
    for (const std::string seat : {"red", "blue"}) {
      for (const Account& account : {ReserveAccount(seat), CpAccount(seat)}) {
        api::Balance& holding = holdings.emplace_back();
        holding.set_account(account.name);
        holding.set_unit(account.unit);
        holding.set_seat(seat);
      }
    }
    return holdings;
  }

  std::vector<Discrepancy> AuditEvent(const api::PlayEvent& played,
                                      const Context& context) const override {
    v1::Event event;
    played.payload().UnpackTo(&event);
    if (!event.has_paid() || event.paid().amount() == IncomeOf(*context.ledger_state.settings)) {
      return {};
    }
    return {{ReserveAccount(event.paid().seat()).name, "the income is wrong"}};
  }

  std::vector<Discrepancy> AuditState(const Context& context) const override {
    std::vector<Discrepancy> found;
    for (const auto& [seat, ruined] : state_.ruined) {
      if (context.ledger_state.books.Balance(ReserveAccount(seat)) == 0) continue;
      found.push_back({ReserveAccount(seat).name, "a ruined seat has points"});
    }
    return found;
  }

 private:
  static int64_t Balance(const std::string& seat, const Decision& decision) {
    return decision.context().ledger_state.books.Balance(ReserveAccount(seat));
  }

  std::string PlotOf(const std::string& seat) const {
    return state_.plots.contains(seat) ? state_.plots.at(seat) : "";
  }

  // "red / 1" for its first roll of the turn.
  std::string LabelFor(const std::string& seat) const {
    const bool again = state_.rolls.contains(seat) && !quirks_.repeats_labels;
    return absl::StrCat(seat, " / ", again ? state_.rolls.at(seat) + 1 : 1);
  }

  void BeginTurn(Decision& decision) const {
    api::Event began;
    began.mutable_turn_began()->set_turn(decision.context().ledger_state.turn + 1);
    decision.Emit(began, Everyone(), {});
    const int64_t income =
        IncomeOf(*decision.context().ledger_state.settings) + quirks_.income_error;
    for (const std::string seat : {"red", "blue"}) {
      decision.Emit(EventOf(&v1::Event::mutable_paid, seat, income), Everyone(),
                    Gain(seat, income, "income"));
    }
  }

  absl::Status Spend(const v1::Spend& spend, const std::string& seat, Decision& decision) const {
    if (spend.amount() > Balance(seat, decision)) return Refuse("TOO_POOR", seat, " is too poor");
    decision.Emit(EventOf(&v1::Event::mutable_spent, seat, spend.amount()), Everyone(),
                  Gain(seat, -spend.amount(), "spending"));
    if (spend.gamble()) Loot({2, 6}, seat, decision);
    return absl::OkStatus();
  }

  void Loot(Dice dice, const std::string& seat, Decision& decision) const {
    const int loot = decision.Roll(dice, {LabelFor(seat)}, seat, Everyone()) + quirks_.loot_bonus;
    decision.Emit(EventOf(&v1::Event::mutable_looted, seat, loot),
                  quirks_.posts_in_secret ? Only(seat) : Everyone(), Gain(seat, loot, "loot"));
  }

  void Duel(const std::string& seat, Decision& decision) const {
    int lead = 0;
    for (int round = 1; lead == 0; ++round) {
      const std::string purpose = absl::StrCat({LabelFor(seat)}, " / round ", round);
      lead = decision.Roll(kD6, {purpose + " / attack"}, seat, Everyone());
      lead -= decision.Roll(kD6, {purpose + " / defence"}, Other(seat), Everyone());
    }
    decision.Emit(EventOf(&v1::Event::mutable_dueled, seat, lead), Everyone(), {});
  }

  absl::Status Confirm(const std::string& seat, Decision& decision) const {
    const std::string loser = state_.reporter;
    if (loser.empty() || loser == seat) return Refuse("NO_REPORT", "there is nothing to confirm");
    decision.Emit(EventOf(&v1::Event::mutable_confirmed, loser, state_.reported), Everyone(),
                  Gain(loser, -std::min(state_.reported, Balance(loser, decision)), "losses"));
    return absl::OkStatus();
  }

  void DecideSecrets(const v1::Command& command, const std::string& seat,
                     Decision& decision) const {
    if (command.has_plot() || command.has_unplot()) {
      decision.Emit(EventOf(&v1::Event::mutable_plotted, seat, 0, command.plot().word()),
                    Only(seat), {});
    }
    if (command.has_scout() || command.has_pray()) {
      const api::Audience audience = Only(command.has_scout() ? seat : "");
      const int roll = decision.Roll(kD6, {LabelFor(seat)}, seat, audience);
      decision.Emit(EventOf(&v1::Event::mutable_scouted, seat, roll), audience, {});
    }
    if (command.has_expose()) {
      decision.Reveal();
      decision.Emit(EventOf(&v1::Event::mutable_exposed, seat, 0, PlotOf(Other(seat))), Everyone(),
                    {});
    }
  }

  static void DecideWords(const v1::Command& command, const std::string& seat, Decision& decision) {
    if (command.has_report()) {
      decision.Emit(EventOf(&v1::Event::mutable_reported, seat, command.report().amount()),
                    Everyone(), {});
    }
    if (command.has_contest()) {
      decision.Emit(EventOf(&v1::Event::mutable_contested, seat), Everyone(), {});
      decision.OpenDispute(command.contest().word());
    }
    if (command.has_crown()) {
      const std::string& crowned = command.crown().word();
      decision.Emit(EventOf(&v1::Event::mutable_crowned, crowned), Everyone(),
                    Gain(crowned, 1, "gifts"));
    }
    if (command.has_win()) {
      api::Event event;
      event.mutable_ended()->add_winners(seat);
      decision.Emit(event, Everyone(), {});
    }
  }

  const Quirks& quirks_;
  ToyState state_;
};

}  // namespace

absl::Status Rules::Check(const api::Settings& settings) const {
  if (IncomeOf(settings) < 0) return Invalid("OUT_OF_RANGE", "the income is negative");
  return absl::OkStatus();
}

absl::StatusOr<std::unique_ptr<Game>> Rules::NewGame(const api::Settings&) const {
  return std::make_unique<ToyGame>(quirks);
}

api::Settings DefaultSettings() {
  api::Settings settings;
  settings.set_system("toy");
  for (const auto& [id, name] : {std::pair("red", "the Reds"), std::pair("blue", "the Blues")}) {
    api::Seat& seat = *settings.add_seats();
    seat.set_id(id);
    seat.set_name(name);
  }
  v1::Settings section;
  section.set_income(10);
  settings.add_sections()->PackFrom(section);
  settings.add_sections()->set_type_url("type.googleapis.com/muster.tolls.v1.Settings");
  settings.add_sections()->set_type_url("type.googleapis.com/muster.fog.v1.Settings");
  return settings;
}

}  // namespace muster::toy
