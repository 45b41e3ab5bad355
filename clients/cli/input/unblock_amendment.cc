#include "cli/input/unblock_amendment.h"

#include "absl/strings/str_join.h"
#include "cli/input/order_builder.h"
#include "cli/output/amendment.h"
#include "cli/output/entries.h"
#include "cli/output/text.h"

namespace muster::cli {
namespace {

std::vector<int64_t> EntriesWithFate(const v1::AmendResponse& preview, v1::Fate fate) {
  std::vector<int64_t> entries;
  for (const v1::Consequence& consequence : preview.consequences()) {
    if (consequence.fate() == fate) entries.push_back(consequence.entry());
  }
  return entries;
}

// Asks for real dice if the request's last edit, an insertion, needs a roll.
absl::Status AskForItsDice(v1::AmendRequest& request, Client& client) {
  ASSIGN_OR_RETURN(const auto preview, client.Call<v1::AmendResponse>(request));
  v1::Edit& edit = *request.mutable_edits()->rbegin();
  for (const v1::Consequence& consequence : preview.consequences()) {
    if (!consequence.has_next_roll() || consequence.entry() != edit.entry()) continue;
    client.out().PrintWrapped(
        {RollTitle(consequence.next_roll()) + ". Enter for the server's dice.", Style::kDim});
    ASSIGN_OR_RETURN(const std::string answer, client.console().Ask("dice>"));
    ASSIGN_OR_RETURN(const std::vector<int32_t> faces, ParseDice(answer));
    edit.mutable_dice()->Add(faces.begin(), faces.end());
  }
  return absl::OkStatus();
}

absl::Status AskForInsertion(const v1::MissingCommand& missing, v1::AmendRequest& request,
                             Client& client) {
  v1::Edit edit;
  edit.set_entry(missing.after());
  v1::Order& order = *edit.mutable_insert() = missing.waiting().order();
  order.set_seat(missing.waiting().seat().empty() ? "referee" : missing.waiting().seat());
  const auto fill = [&](const v1::Order& so_far) -> absl::StatusOr<v1::Form> {
    v1::AmendRequest asking = request;
    v1::Edit& asked = *asking.add_edits() = edit;
    *asked.mutable_insert() = so_far;
    asked.set_fill_form(true);
    ASSIGN_OR_RETURN(const auto reply, client.Call<v1::AmendResponse>(asking));
    return reply.form();
  };
  RETURN_IF_ERROR(AskForOneOf(missing.waiting().verbs(), fill, order, client));
  *request.add_edits() = edit;
  return AskForItsDice(request, client);
}

}  // namespace

absl::Status CheckNotBlocked(const v1::AmendResponse& preview) {
  if (!preview.blocked()) return absl::OkStatus();
  const std::vector<int64_t> refused = EntriesWithFate(preview, v1::FATE_REFUSED);
  if (!preview.missing().empty()) {
    return Refuse("AMENDMENT_BLOCKED", Numbered(refused.front()),
                  " would no longer stand, and a command is missing before it")
        .Try("the same with --and '", InsertionText(preview.missing(0)), "', and --drop-later ",
             refused.front(), " if that takes its place");
  }
  std::vector<int64_t> to_drop = EntriesWithFate(preview, v1::FATE_DROPPED);
  std::erase(to_drop, preview.entries(0).record().amended().entry());
  to_drop.insert(to_drop.end(), refused.begin(), refused.end());
  std::ranges::sort(to_drop);
  return Refuse("AMENDMENT_BLOCKED", Numbered(refused),
                " would no longer stand, and nothing is dropped unless you name it")
      .Try("the same with --drop-later ", absl::StrJoin(to_drop, ","),
           ", or muster adjust to leave play as it is");
}

absl::StatusOr<bool> AskToUnblock(const v1::AmendResponse& preview, v1::AmendRequest& request,
                                  Client& client) {
  client.out().PrintBlankLine();
  for (const v1::MissingCommand& missing : preview.missing()) {
    if (!missing.has_form()) continue;
    ASSIGN_OR_RETURN(const bool add, client.console().AskWhether(absl::StrCat(
                                         "Insert a command to ", missing.waiting().what(), "?")));
    if (!add) continue;
    RETURN_IF_ERROR(AskForInsertion(missing, request, client));
    return true;
  }
  const int64_t first = EntriesWithFate(preview, v1::FATE_REFUSED).front();
  ASSIGN_OR_RETURN(const bool drop, client.console().AskWhether("Drop " + Numbered(first) + "?"));
  if (drop) request.add_drop_later(first);
  return drop;
}

}  // namespace muster::cli
