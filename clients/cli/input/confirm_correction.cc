#include "cli/input/confirm_correction.h"

#include <algorithm>
#include <numeric>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "cli/output/diff.h"
#include "cli/output/json.h"
#include "cli/output/text.h"

namespace muster::cli {
namespace {

Span FateText(v1::Fate fate) {
  switch (fate) {
    case v1::FATE_DROPPED:
      return {"is dropped", Style::kYellow};
    case v1::FATE_REFUSED:
      return {"no longer stands", Style::kRed};
    case v1::FATE_ACCEPTED:
      return {"becomes the referee's acceptance", Style::kYellow};
    case v1::FATE_UNDECIDED:
      return {"needs a roll or a reveal that was never made", Style::kYellow};
    default:
      return {"turns out otherwise", Style::kBold};
  }
}

void PrintConsequence(const v1::Consequence& consequence, Output& out) {
  const auto detail = [&](const char* label, const std::string& text) {
    if (!text.empty()) out.PrintHanging({absl::StrFormat("  %-5s", label), Style::kDim}, text);
  };
  out.Print({{Numbered(consequence.entry()) + " ", Style::kYellow}, FateText(consequence.fate())});
  detail("was", consequence.before());
  detail("now", consequence.after());
  if (consequence.has_refusal()) detail("why", CauseText(consequence.refusal()) + ".");
  if (consequence.has_next_roll()) detail("roll", RollTitle(consequence.next_roll()));
}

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

// The commands after the one at which a preview stopped.
std::vector<const v1::Consequence*> AtRisk(const v1::AmendResponse& preview) {
  std::vector<const v1::Consequence*> undecided;
  for (const v1::Consequence& consequence : preview.consequences()) {
    if (consequence.fate() == v1::FATE_UNDECIDED) undecided.push_back(&consequence);
  }
  if (!undecided.empty()) undecided.erase(undecided.begin());
  return undecided;
}

void PrintStop(const std::vector<const v1::Consequence*>& at_risk, Output& out) {
  out.PrintWrapped(
      {"The preview stops there, and rolls nothing. Type the dice with --dice, or the server "
       "rolls them when you confirm.",
       Style::kYellow});
  if (at_risk.empty()) return;
  out.PrintBlankLine();
  out.PrintWrapped(
      {"At risk: if the roll makes one of these fall, play stays as it is until you name that "
       "one in --drop-later.",
       Style::kYellow});
  for (const v1::Consequence* command : at_risk) {
    out.PrintHanging({Numbered(command->entry()) + "  ", Style::kYellow}, command->before());
  }
}

// One write's entries are consecutive, and a long reply leaves out some between its ends.
template <typename Entries>
std::vector<int64_t> NumbersIn(const Entries& entries) {
  if (entries.empty()) return {};
  std::vector<int64_t> numbers(entries.rbegin()->number() - entries.begin()->number() + 1);
  std::iota(numbers.begin(), numbers.end(), entries.begin()->number());
  return numbers;
}

// After its record, an amendment's entries are old commands, most of which come out the same. Only
// those that do not are spelt out.
void PrintEffects(const v1::AmendResponse& reply, Output& out) {
  if (reply.entries().empty()) return;
  PrintBrief(reply.entries(0), out);
  std::vector<int64_t> again = NumbersIn(reply.entries());
  again.erase(again.begin());
  Repeated<v1::ShownEntry> added;
  for (const v1::ShownEntry& entry : reply.entries()) {
    if (entry.replaces() == 0 && std::erase(again, entry.number()) > 0) *added.Add() = entry;
  }
  if (!reply.blocked()) {
    if (!again.empty()) out.PrintHanging("Decided again, as: ", Numbered(again));
    PrintPlay(added, out);
  }
  out.PrintBlankLine();
  const std::vector<const v1::Consequence*> at_risk = AtRisk(reply);
  for (const v1::Consequence& consequence : reply.consequences()) {
    const bool listed_below = consequence.fate() == v1::FATE_UNDECIDED && !at_risk.empty() &&
                              consequence.entry() >= at_risk.front()->entry();
    if (!listed_below) PrintConsequence(consequence, out);
  }
  if (reply.stopped()) {
    PrintStop(at_risk, out);
  } else {
    PrintChanges(reply.change(), out);
  }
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
absl::Status CheckNotBlocked(const Reply& /*preview*/) {
  return absl::OkStatus();
}

absl::Status CheckNotBlocked(const v1::AmendResponse& preview) {
  if (!preview.blocked()) return absl::OkStatus();
  const int64_t amended =
      preview.entries().empty() ? 0 : preview.entries(0).record().amended().entry();
  std::vector<int64_t> refused;
  std::vector<int64_t> to_drop;
  for (const v1::Consequence& consequence : preview.consequences()) {
    const bool is_refused = consequence.fate() == v1::FATE_REFUSED;
    if (is_refused) refused.push_back(consequence.entry());
    const bool later = consequence.entry() > amended;
    if (is_refused || (later && consequence.fate() == v1::FATE_DROPPED)) {
      to_drop.push_back(consequence.entry());
    }
  }
  return Refuse("AMENDMENT_BLOCKED",
                Numbered(refused) +
                    " would no longer stand, and nothing is dropped unless you name it")
      .Try("the same with --drop-later ", absl::StrJoin(to_drop, ","),
           ", or muster adjust to leave play as it is");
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
  request.set_reason(reason_);
  RETURN_IF_ERROR(attach_.ReadInto(*request.mutable_files()));
  if (head_) request.set_expected_head(*head_);
  request.set_validate_only(true);
  RETURN_IF_ERROR(client.Open());
  ASSIGN_OR_RETURN(const Reply preview, client.Call<Reply>(request));

  const bool can_ask = client.console().interactive();
  const bool reversible = kind_ == Kind::kUndoOrRedo && !Rerolls(request);
  const bool consented = yes_ || (reversible && !can_ask && !dry_run_);
  const absl::Status unblocked = CheckNotBlocked(preview);
  if (!consented || !unblocked.ok()) RETURN_IF_ERROR(PrintOutcome(preview, false, client));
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
  ASSIGN_OR_RETURN(const Reply reply, client.Call<Reply>(request));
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

absl::Status Correction::Make(const v1::RewindRequest& request, Client& client) const {
  return PreviewAndWrite<v1::RewindResponse>(request, client);
}

absl::Status Correction::Make(const v1::AmendRequest& request, Client& client) const {
  return PreviewAndWrite<v1::AmendResponse>(request, client);
}

absl::Status Correction::Make(const v1::AdjustRequest& request, Client& client) const {
  return PreviewAndWrite<v1::AdjustResponse>(request, client);
}

}  // namespace muster::cli
