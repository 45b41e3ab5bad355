// Reading a campaign's views, books, forms and log as plain text.

#include "absl/strings/str_join.h"
#include "muster/ledger.h"
#include "support/campaign.h"
#include "support/requests.h"

namespace muster::test {
namespace {

constexpr char kAbsent[] = "absent";

std::string TextOf(const v1::Cell& cell) {
  return cell.has_number() ? absl::StrCat(cell.number()) : cell.text();
}

std::string TextOf(const v1::Row& row) {
  Lines cells;
  for (const v1::Cell& cell : row.cells()) cells.push_back(TextOf(cell));
  return absl::StrJoin(cells, " | ");
}

std::string TextOf(const v1::Choice& choice) {
  std::string text = choice.value();
  if (!choice.cost().empty()) absl::StrAppend(&text, ", ", choice.cost());
  if (const v1::Odds& odds = choice.odds(); choice.has_odds()) {
    absl::StrAppend(&text, ", ", odds.needs(), " (", odds.successes(), "/", odds.outcomes(), ")");
  }
  if (choice.has_unavailable()) absl::StrAppend(&text, ", ", choice.unavailable().reason());
  return text;
}

v1::Table TableOf(const v1::View& view, const std::string& key) {
  const auto found = std::ranges::find(view.tables(), key, &v1::Table::key);
  if (found == view.tables().end()) throw std::runtime_error("there is no table " + key);
  return *found;
}

const v1::Field* FieldAmong(const google::protobuf::RepeatedPtrField<v1::Field>& fields,
                            const std::string& key) {
  for (const v1::Field& field : fields) {
    if (field.key() == key) return &field;
    for (const v1::FieldRow& row : field.rows()) {
      if (const v1::Field* found = FieldAmong(row.fields(), key)) return found;
    }
  }
  return nullptr;
}

}  // namespace

v1::View Campaign::View(const std::string& who) const {
  return Required(As(who).GetView({})).view();
}

std::string Campaign::Cell(const std::string& table, const std::string& row,
                           const std::string& column, const std::string& who) const {
  const v1::Table shown = TableOf(View(who), table);
  const auto across = std::ranges::find(shown.columns(), column, &v1::Column::key);
  if (across == shown.columns().end()) throw std::runtime_error("there is no column " + column);
  const auto down = std::ranges::find(shown.rows(), row, &v1::Row::key);
  if (down == shown.rows().end()) return kAbsent;
  return TextOf(down->cells(static_cast<int>(across - shown.columns().begin())));
}

std::string Campaign::Row(const std::string& table, const std::string& row,
                          const std::string& who) const {
  const v1::Table shown = TableOf(View(who), table);
  const auto found = std::ranges::find(shown.rows(), row, &v1::Row::key);
  return found == shown.rows().end() ? kAbsent : TextOf(*found);
}

Lines Campaign::Rows(const std::string& table, const std::string& who) const {
  const v1::Table shown = TableOf(View(who), table);
  Lines rows;
  for (const v1::Row& row : shown.rows()) rows.push_back(TextOf(row));
  return rows;
}

std::string Campaign::Fact(const std::string& key, const std::string& who) const {
  const v1::View view = View(who);
  const auto found = std::ranges::find(view.facts(), key, &v1::Fact::key);
  return found == view.facts().end() ? kAbsent : TextOf(found->value());
}

std::string Campaign::Phase() const { return View().phase(); }

std::string Campaign::Ending() const {
  const v1::View view = View();
  if (!view.has_ended()) return "";
  const std::string winners = absl::StrJoin(view.ended().winners(), " and ");
  return absl::StrCat(winners.empty() ? "draw" : winners, " by ", view.ended().way());
}

Lines Campaign::Waiting(const std::string& who) const {
  const v1::View view = View(who);
  Lines waits;
  for (const v1::Waiting& wait : view.waiting()) {
    waits.push_back(absl::StrCat(wait.seat().empty() ? "referee" : wait.seat(), ": ",
                                 absl::StrJoin(wait.verbs(), " "),
                                 wait.overdue() ? " (overdue)" : ""));
  }
  return waits;
}

int64_t Campaign::Balance(const std::string& account) const {
  v1::ListBalancesRequest request;
  request.set_account(account);
  return Required(As("spectator").ListBalances(request), account).balances(0).amount();
}

Lines Campaign::Statement(const std::string& account) const {
  v1::GetStatementRequest request;
  request.set_account(account);
  Lines lines;
  do {
    const v1::GetStatementResponse page = Required(As("spectator").GetStatement(request), account);
    for (const v1::StatementLine& line : page.lines()) {
      lines.push_back(absl::StrCat(line.amount() > 0 ? "+" : "", line.amount(), " ", line.what()));
    }
    request.set_page_token(page.next_page_token());
  } while (!request.page_token().empty());
  return lines;
}

std::string Campaign::Digest(const std::string& who) const {
  return Required(As(who).GetDigest({})).digest();
}

Lines Campaign::Verbs(const std::string& who) const {
  v1::ListFormsRequest request;
  request.set_seat(OrderFrom(who, "").seat());
  const v1::ListFormsResponse listed = Required(As(who).ListForms(request));
  Lines verbs;
  for (const v1::Form& form : listed.forms()) {
    if (!form.has_unavailable() && !form.override() && form.role() != v1::FORM_ROLE_ANY_TIME)
      verbs.push_back(form.verb());
  }
  return verbs;
}

v1::Form Campaign::Form(const std::string& who, const std::string& line) const {
  v1::FillFormRequest request;
  *request.mutable_order() = OrderFrom(who, line);
  return Required(As(who).FillForm(request), line).form();
}

Lines Campaign::Choices(const std::string& who, const std::string& line,
                        const std::string& key) const {
  const v1::Form form = Form(who, line);
  const v1::Field* field = FieldAmong(form.fields(), key);
  if (field == nullptr) throw std::runtime_error(absl::StrCat(line, ": there is no field ", key));
  Lines choices;
  for (const v1::Choice& choice : field->choices()) choices.push_back(TextOf(choice));
  return choices;
}

int64_t Campaign::Head() const {
  const Session referee = As("referee");
  v1::GetEntryRequest last;
  last.set_number(Required(referee.GetHead({})).head().number());
  const bool rotated =
      !Required(referee.GetEntry(last)).entry().record().seeded().revealed().empty();
  return last.number() - (rotated ? 1 : 0);
}

std::string Campaign::Told(const std::string& who) const { return LastEntry(who).summary(); }

Lines Campaign::Kinds(const std::string& who) const {
  const v1::ShownEntry entry = LastEntry(who);
  Lines kinds;
  for (const v1::ShownEvent& event : entry.events()) kinds.push_back(event.kind());
  return kinds;
}

Lines Campaign::Rolls(const std::string& who) const {
  const v1::ShownEntry entry = LastEntry(who);
  Lines rolls;
  for (const v1::Roll& roll : entry.rolls()) {
    rolls.push_back(absl::StrCat(roll.label(), ": ", absl::StrJoin(roll.faces(), " ")));
  }
  return rolls;
}

void Campaign::CopyEvents(const std::string& who, const google::protobuf::Message& type,
                          const std::function<google::protobuf::Message&()>& next) const {
  const v1::ShownEntry entry = LastEntry(who);
  for (const v1::ShownEvent& event : entry.events()) {
    const std::unique_ptr<google::protobuf::Message> envelope = Unpack(event.payload());
    const google::protobuf::FieldDescriptor* member = ChosenMember(*envelope);
    if (member->message_type() != type.GetDescriptor()) continue;
    next().CopyFrom(envelope->GetReflection()->GetMessage(*envelope, member));
  }
}

}  // namespace muster::test
