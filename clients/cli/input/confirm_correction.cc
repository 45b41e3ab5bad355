#include "cli/input/confirm_correction.h"

#include <algorithm>
#include <numeric>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "cli/input/unblock_amendment.h"
#include "cli/output/amendment.h"
#include "cli/output/diff.h"
#include "cli/output/json.h"
#include "cli/output/text.h"

namespace muster::cli {
namespace {

const v1::Rewound& RewoundIn(const v1::RewindResponse& reply) {
  return reply.entries().empty() ? v1::Rewound::default_instance()
                                 : reply.entries(0).record().rewound();
}

// Whether it voids rolls that would come up the same when they are made again.
bool KeepsSeenDice(const v1::RewindResponse& reply) {
  // In a long list, an entry may come with neither its words nor its rolls.
  return !RewoundIn(reply).reroll() && std::ranges::any_of(reply.seen(), [](const v1::Seen& seen) {
    return !seen.rolls().empty() || !seen.revealed();
  });
}

void PrintSeen(const v1::RewindResponse& reply, Output& out) {
  if (reply.seen().empty()) return;
  out.PrintBlankLine();
  out.Print({{"Already seen:", Style::kBold}});
  for (const v1::Seen& seen : reply.seen()) {
    std::vector<std::string> lines;
    if (seen.revealed()) lines.push_back("It opened a secret. " + seen.summary());
    for (const v1::Roll& roll : seen.rolls()) lines.push_back(RollText(roll));
    if (lines.empty()) lines.emplace_back("It rolled dice.");
    out.PrintHanging({Numbered(seen.entry()) + "  ", Style::kYellow}, absl::StrJoin(lines, "\n"));
  }
  if (KeepsSeenDice(reply)) out.PrintWrapped("The same commands will get the same dice again.");
}

void PrintEffects(const v1::RewindResponse& reply, Output& out) {
  PrintBrief(reply.entries(), out);
  for (const v1::Undone& undone : reply.undone()) {
    out.PrintHanging(
        {"Takes back " + Numbered(undone.entry()) + ": ", Style::kYellow},
        undone.summary().empty() ? "a command that is hidden from you." : undone.summary());
  }
  if (!reply.voided().empty()) {
    out.PrintHanging("Void: ", Numbered({reply.voided().begin(), reply.voided().end()}));
  }
  if (!reply.restored().empty()) {
    out.PrintHanging("Restored: ", Numbered({reply.restored().begin(), reply.restored().end()}));
  }
  PrintChanges(reply.change(), out);
  PrintSeen(reply, out);
}

void PrintEffects(const v1::AdjustResponse& reply, Output& out) {
  PrintPlay(reply.entries(), out);
  PrintChanges(reply.change(), out);
  if (!reply.stopped()) return;
  out.PrintBlankLine();
  out.PrintWrapped(
      {"The preview stops there: going ahead rolls dice or opens a secret, and play then goes "
       "on further than is shown here.",
       Style::kYellow});
}

template <typename Reply, typename Request>
absl::Status OfferFreshDice(const Reply& /*preview*/, Request& /*request*/, Client& /*client*/) {
  return absl::OkStatus();
}

// Only a referee may take back a roll, so nobody else gets as far as this question.
absl::Status OfferFreshDice(const v1::RewindResponse& preview, v1::RewindRequest& request,
                            Client& client) {
  if (!KeepsSeenDice(preview)) return absl::OkStatus();
  ASSIGN_OR_RETURN(const bool fresh, client.console().AskWhether("Use fresh dice instead?"));
  request.set_reroll(fresh);
  while (fresh && request.reason().empty()) {
    ASSIGN_OR_RETURN(*request.mutable_reason(), client.console().Ask("reason>"));
  }
  return absl::OkStatus();
}

template <typename Reply>
void PrintRerollHint(const Reply& /*reply*/, bool /*written*/, Output& /*out*/) {}

void PrintRerollHint(const v1::RewindResponse& reply, bool written, Output& out) {
  if (!KeepsSeenDice(reply)) return;
  out.PrintWrapped(written
                       ? absl::StrCat("For fresh dice: muster rewind --to ",
                                      reply.entries().rbegin()->number(), " --reroll --reason TEXT")
                       : "For fresh dice, add --reroll.");
}

template <typename Request>
bool Rerolls(const Request& request) {
  if constexpr (requires { request.reroll(); }) return request.reroll();
  return false;
}

template <typename Reply>
bool StoppedShort(const Reply& preview) {
  if constexpr (requires { preview.stopped(); }) return preview.stopped();
  return false;
}

template <typename Reply>
absl::Status PrintOutcome(const Reply& reply, bool written, Client& client) {
  if (client.json()) {
    JsonObject json = ToJson(reply).as_object();
    json["written"] = written;
    return client.PrintJson(json);
  }
  if (!written) client.out().Print({{"Preview", Style::kBold}});
  PrintEffects(reply, client.out());
  return absl::OkStatus();
}

}  // namespace

void Correction::Declare(ArgParser& parser) {
  const auto reason = parser.Text("--reason TEXT", reason_, "Why; every member can read it");
  if (kind_ == Kind::kFull) reason.Required();
  attach_.Declare(parser);
  const auto yes = parser.Flag("-y,--yes", yes_, "Do it without asking");
  parser.Flag("--dry-run", dry_run_, "Only preview it").Excludes(yes);
  parser.Number("--head ENTRY", head_, "Refuse unless this is still the last entry");
}

template <typename Reply, typename Request>
absl::Status Correction::PreviewAndWrite(Request request, Client& client) const {
  request.set_validate_only(true);
  RETURN_IF_ERROR(client.Open());
  ASSIGN_OR_RETURN(const Reply preview, client.Call<Reply>(request));

  const bool can_ask = client.console().interactive();
  const bool reversible = kind_ == Kind::kUndoOrRedo && !Rerolls(request);
  const bool consented = yes_ || (reversible && !can_ask && !dry_run_);
  const bool asks = can_ask && !yes_ && !dry_run_;
  absl::Status unblocked;
  if constexpr (requires { preview.blocked(); }) unblocked = CheckNotBlocked(preview);
  if (!consented || !unblocked.ok()) RETURN_IF_ERROR(PrintOutcome(preview, false, client));
  if constexpr (requires { preview.blocked(); }) {
    if (preview.blocked() && asks) {
      ASSIGN_OR_RETURN(const bool answered, AskToUnblock(preview, request, client));
      if (answered) return PreviewAndWrite<Reply>(std::move(request), client);
    }
  }
  RETURN_IF_ERROR(unblocked);
  if (!consented) {
    if (client.json()) return absl::OkStatus();
    client.out().PrintBlankLine();
    if (dry_run_ || !can_ask) {
      PrintRerollHint(preview, /*written=*/false, client.out());
      client.out().PrintWrapped(
          absl::StrCat("Nothing has changed. To do just this, repeat it with --yes ", "--head ",
                       preview.head()));
      return absl::OkStatus();
    }
    RETURN_IF_ERROR(OfferFreshDice(preview, request, client));
    RETURN_IF_ERROR(client.console().Confirm("Go ahead?"));
  }

  request.set_validate_only(false);
  request.set_expected_head(preview.head());
  const absl::StatusOr<Reply> written = client.Call<Reply>(request);
  // The server's new roll is kept, so the next preview goes further.
  if (asks && DetailOf(written.status()).reason() == "AMENDMENT_BLOCKED") {
    client.out().PrintWrapped(
        "The server has rolled, and the amendment needs more before it can be made.");
    request.clear_expected_head();
    return PreviewAndWrite<Reply>(std::move(request), client);
  }
  ASSIGN_OR_RETURN(const Reply reply, written);
  client.ShowedReply(reply.entries());
  // Unless the preview stopped at a roll, someone who has read it has read all there is to say.
  if (consented || StoppedShort(preview)) {
    RETURN_IF_ERROR(PrintOutcome(reply, true, client));
  } else {
    client.out().PrintWrapped("Written as " + Numbered(NumbersIn(reply.entries())) + ".");
  }
  if (consented && !client.json()) PrintRerollHint(reply, /*written=*/true, client.out());
  return absl::OkStatus();
}

template <typename Reply, typename Request>
absl::Status Correction::Begin(Request request, Client& client) const {
  request.set_reason(reason_);
  RETURN_IF_ERROR(attach_.ReadInto(*request.mutable_files()));
  if (head_) request.set_expected_head(*head_);
  return PreviewAndWrite<Reply>(std::move(request), client);
}

absl::Status Correction::Make(const v1::RewindRequest& request, Client& client) const {
  return Begin<v1::RewindResponse>(request, client);
}

absl::Status Correction::Make(const v1::AmendRequest& request, Client& client) const {
  return Begin<v1::AmendResponse>(request, client);
}

absl::Status Correction::Make(const v1::AdjustRequest& request, Client& client) const {
  return Begin<v1::AdjustResponse>(request, client);
}

}  // namespace muster::cli
