#include "cli/input/submit.h"

#include <algorithm>
#include <set>
#include <span>
#include <vector>

#include "absl/strings/str_cat.h"
#include "cli/input/order_builder.h"
#include "cli/output/entries.h"
#include "muster/v1/ledger_service.pb.h"

namespace muster::cli {
namespace {

constexpr size_t kMostMissedListed = 30;

bool IsReplaced(const absl::Status& status) { return DetailOf(status).reason() == "REPLACED"; }

absl::StatusOr<v1::SubmitResponse> PreviewOrder(const v1::Order& order, int64_t last_seen,
                                                Client& client) {
  v1::SubmitRequest request;
  request.set_validate_only(true);
  v1::Submission& submission = *request.add_submissions();
  *submission.mutable_order() = order;
  submission.set_last_seen(last_seen);
  return client.Call<v1::SubmitResponse>(request);
}

// Any other refusal is left to the request itself, in which earlier commands may prepare the way.
absl::Status CheckAgainstEarlierLooks(const v1::Order& order, Client& client) {
  for (const int64_t look : client.last_seen().EarlierLooks()) {
    absl::Status status = PreviewOrder(order, look, client).status();
    if (IsReplaced(status) || IsTemporary(status)) return status;
  }
  return absl::OkStatus();
}

// A bare `pass` does. A bare `confirm` does not: the server fills in the battle.
absl::StatusOr<bool> AnswersOnlyThePhase(const v1::Order& order, Client& client) {
  if (!order.arguments().empty()) return false;
  const absl::StatusOr<v1::Form> form = FillForm(order, client);
  if (IsTemporary(form.status())) return form.status();
  return form.ok() && form->terms().empty() &&
         std::ranges::none_of(form->fields(), &v1::Field::required);
}

// Someone who read a report and then gave another command has not been shown what replaced the
// report in between. So a command is also checked against their earlier looks, unless it answers
// only the phase, which any reply shows. A sealed order is one of those.
absl::Status CheckNamedUnchanged(const v1::SubmitRequest& request, Client& client) {
  if (client.last_seen().EarlierLooks().empty()) return absl::OkStatus();
  std::set<std::string> sealed_verbs;
  std::set<std::string> bare_phase_verbs;
  for (int i = 0; i < request.submissions_size(); ++i) {
    const v1::Order& order = request.submissions(i).order();
    if (sealed_verbs.contains(order.verb()) ||
        (order.arguments().empty() && bare_phase_verbs.contains(order.verb()))) {
      continue;
    }
    ASSIGN_OR_RETURN(const bool only_phase, AnswersOnlyThePhase(order, client));
    if (only_phase) {
      bare_phase_verbs.insert(order.verb());
      continue;
    }
    absl::Status status = CheckAgainstEarlierLooks(order, client);
    if (status.ok()) continue;
    if (!IsReplaced(status)) return status;
    const auto preview = PreviewOrder(order, /*last_seen=*/0, client);
    if (IsTemporary(preview.status())) return preview.status();
    if (preview.ok() && std::ranges::any_of(preview->entries(), &v1::ShownEntry::draft)) {
      sealed_verbs.insert(order.verb());
    } else if (preview.ok()) {
      return Refusal(status).Prefix(
          request.submissions_size() > 1 ? absl::StrCat("command ", i + 1, ": ") : "");
    }
  }
  return absl::OkStatus();
}

// Returns the number of the last entry that it covered.
int64_t PrintMissed(int64_t after, Client& client) {
  const int64_t head = client.campaign().head().number();
  v1::ListEntriesRequest request;
  request.set_after(after);
  const auto reply = client.Call<v1::ListEntriesResponse>(request);
  if (!reply.ok() || reply->entries().empty()) return head;
  std::vector<const v1::ShownEntry*> missed;
  for (const v1::ShownEntry& entry : reply->entries()) {
    if (!entry.hidden() && !entry.record().has_seeded()) missed.push_back(&entry);
  }
  Output& err = client.err();
  if (!missed.empty()) err.Print({{"Since you last looked:", Style::kBold}});
  if (missed.size() > kMostMissedListed) {
    err.PrintWrapped(
        {absl::StrCat("For what came before these: muster log --after ", after), Style::kDim});
  }
  for (const auto* entry : std::span(missed).last(std::min(missed.size(), kMostMissedListed))) {
    PrintBrief(*entry, err);
  }
  return std::max(head, reply->entries().rbegin()->number());
}

absl::Status ShowWhatChanged(const absl::Status& replaced, std::optional<int64_t> given,
                             Client& client) {
  LastSeen& seen = client.last_seen();
  const std::vector<int64_t> looks = seen.EarlierLooks();
  const int64_t remembered = looks.empty() ? seen.latest() : std::min(looks[0], seen.latest());
  const int64_t shown = PrintMissed(given.value_or(remembered), client);
  seen.Looked(0, shown);
  v1::Refusal refusal = DetailOf(replaced);
  refusal.set_hint(seen.saved() && !given
                       ? "the same again, if you still mean it"
                       : absl::StrCat("the same again, if you still mean it; muster do takes ",
                                      "--last-seen ", shown));
  return Refusal(replaced.code(), refusal);
}

}  // namespace

absl::StatusOr<v1::SubmitResponse> Submit(v1::SubmitRequest request,
                                          std::optional<int64_t> last_seen, Client& client) {
  for (v1::Submission& submission : *request.mutable_submissions()) {
    submission.set_last_seen(last_seen.value_or(client.last_seen().latest()));
  }
  // What a bot has been shown says nothing of what the member has read.
  const bool as_given = last_seen || !request.for_member().empty();
  const absl::Status unchanged = as_given ? absl::OkStatus() : CheckNamedUnchanged(request, client);
  absl::StatusOr<v1::SubmitResponse> reply =
      unchanged.ok() ? client.Call<v1::SubmitResponse>(request) : unchanged;
  if (IsReplaced(reply.status())) return ShowWhatChanged(reply.status(), last_seen, client);
  if (reply.ok() && request.validate_only()) client.ShowedPart();
  if (reply.ok() && !request.validate_only()) client.ShowedReply(reply->entries());
  return reply;
}

}  // namespace muster::cli
