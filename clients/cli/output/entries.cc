#include "cli/output/entries.h"

#include <algorithm>
#include <array>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "absl/time/time.h"
#include "cli/output/text.h"
#include "text/english.h"

namespace muster::cli {
namespace {

std::string VoidingText(const v1::Voiding& voiding) {
  return absl::StrCat("by ", Numbered(voiding.entry()), " (", ActorName(voiding.actor()), ")",
                      voiding.reason().empty() ? "" : ": ", voiding.reason());
}

std::string SummaryText(const v1::ShownEntry& entry) {
  return entry.hidden() && entry.summary().empty() ? "Hidden from you." : entry.summary();
}

std::string EventLines(const v1::ShownEntry& entry) {
  std::vector<std::string> sentences;
  absl::string_view totals = entry.summary();  // They are what follows the other sentences.
  for (const bool leading : {true, false}) {
    for (const v1::ShownEvent& event : entry.events()) {
      if (event.leads() != leading || event.detail() || event.sentence().empty()) continue;
      sentences.push_back(event.sentence());
      absl::ConsumePrefix(&totals, event.sentence());
      absl::ConsumePrefix(&totals, " ");
    }
  }
  if (std::ranges::any_of(entry.events(), &v1::ShownEvent::detail)) {
    sentences.emplace_back(totals);
    if (entry.number() != 0)
      sentences.push_back(absl::StrCat("In full: muster show ", entry.number()));
  }
  return sentences.empty() ? SummaryText(entry) : absl::StrJoin(sentences, "\n");
}

// Adds the entry's note, files and voiding to what happened.
std::string WithNoteAndFiles(std::string text, const v1::ShownEntry& entry, const char* gap) {
  if (!entry.note().empty()) absl::StrAppend(&text, gap, "\"", entry.note(), "\"");
  for (const v1::Attachment& file : entry.attachments()) {
    absl::StrAppend(&text, gap, "[", file.name(), file.withdrawn() ? ", withdrawn]" : "]");
  }
  if (!entry.has_voided()) return text;
  if (const int64_t standing = entry.voided().stands_as()) {
    return absl::StrCat("[stands as ", Numbered(standing), "] ", text);
  }
  return absl::StrCat("[void by ", Numbered(entry.voided().entry()), "] ", text);
}

// As it would be typed after `muster do`.
std::string CommandText(std::string text, const Repeated<v1::Argument>& arguments) {
  for (const v1::Argument& argument : arguments) {
    std::string value = argument.value();
    if (value.find_first_of(" '\"") != std::string::npos) {
      value = absl::StrCat("\"", absl::StrReplaceAll(value, {{"\"", "\\\""}}), "\"");
    }
    absl::StrAppend(&text, " ", argument.key(), "=", value);
  }
  return text;
}

std::string PostingsText(const Repeated<v1::Posting>& postings) {
  std::vector<std::string> parts;
  for (const v1::Posting& posting : postings) {
    parts.push_back(absl::StrCat(posting.account(), " ", Signed(posting.amount())));
  }
  return absl::StrCat(absl::StrJoin(parts, ", "), " (", postings[0].category(), ")");
}

}  // namespace

std::string ActorName(const v1::Actor& actor) {
  // Within a campaign the server's owner is a referee like any other.
  const std::string id = actor.member() == kOwner ? "referee" : actor.member();
  const std::string member = actor.name().empty() ? id : actor.name();
  const bool for_another = actor.role() == v1::ROLE_REFEREE && !actor.seat().empty();
  const std::string who = for_another ? member + " for " + actor.seat() : member;
  return actor.bot().empty() ? who : who + " through " + actor.bot_name();
}

std::string SeatTitle(const Repeated<v1::Seat>& seats, const std::string& seat) {
  if (seat.empty()) return "Referee";
  const auto found = std::find_if(seats.begin(), seats.end(),
                                  [&](const v1::Seat& known) { return known.id() == seat; });
  return found == seats.end() ? seat : std::string(absl::StripPrefix(found->name(), "the "));
}

Style SeatStyle(const Repeated<v1::Seat>& seats, const std::string& seat) {
  constexpr std::array kColours = {Style::kRed, Style::kCyan, Style::kGreen, Style::kMagenta,
                                   Style::kBlue};
  for (int i = 0; i < seats.size(); ++i) {
    if (seats[i].id() == seat) return kColours[i % kColours.size()];
  }
  return Style::kPlain;
}

std::string RoleText(const v1::GetCampaignResponse& campaign) {
  const v1::Member& caller = campaign.caller();
  std::string side;
  for (const v1::Seat& seat : campaign.seats()) {
    if (seat.id() == caller.seat()) side = seat.name();
  }
  if (caller.role() == v1::ROLE_PLAYER) return "You play " + side + ".";
  if (caller.role() == v1::ROLE_BOT) return "You are a bot.";
  if (caller.role() != v1::ROLE_REFEREE) return "You are a spectator.";
  return side.empty() ? "You are a referee." : "You are a referee, and play " + side + ".";
}

std::string SubjectText(const v1::Dispute& dispute) {
  const v1::Subject& subject = dispute.subject();
  if (dispute.subject_stands_as() != 0) {
    return absl::StrCat(Numbered(subject.entry()), " (now ", Numbered(dispute.subject_stands_as()),
                        ")");
  }
  if (subject.has_entry()) return Numbered(subject.entry());
  return subject.has_turn() ? absl::StrCat("turn ", subject.turn()) : subject.account();
}

std::string TimeText(const google::protobuf::Timestamp& time) {
  return absl::FormatTime("%Y-%m-%d %H:%M", absl::FromUnixSeconds(time.seconds()),
                          absl::LocalTimeZone());
}

std::string RollTitle(const v1::Roll& roll) {
  const std::string count = roll.count() == 1 ? "" : absl::StrCat(roll.count());
  return absl::StrCat(count, "D", roll.sides(), " for ", roll.label());
}

std::string RollText(const v1::Roll& roll,
                     const google::protobuf::RepeatedPtrField<v1::Actor>& typists) {
  const auto typist = std::ranges::find(typists, roll.typed_by(), &v1::Actor::member);
  const std::string by = typist == typists.end()
                             ? "in"
                             : "by " + (typist->name().empty() ? typist->member() : typist->name());
  const std::string source = roll.source() == v1::ROLL_SOURCE_TYPED ? "typed " + by : "server";
  const std::string again = roll.repeats() == 0 ? "" : ", as in " + Numbered(roll.repeats());
  return absl::StrCat(RollTitle(roll), ": ", absl::StrJoin(roll.faces(), " "), " (", source, again,
                      ")");
}

std::string AttachmentText(const v1::Attachment& attachment) {
  if (attachment.withdrawn()) return attachment.name() + " (withdrawn)";
  return absl::StrCat(attachment.name(), " (", Count(attachment.size(), "byte"), ")");
}

std::string EntryText(const v1::ShownEntry& entry) {
  return WithNoteAndFiles(SummaryText(entry), entry, "  ");
}

void PrintBrief(const v1::ShownEntry& entry, Output& out) {
  const std::string lead = (entry.draft() ? "Draft" : Numbered(entry.number())) + "  ";
  std::string text = EntryText(entry);
  // What will not fit on one line reads better as a line for each event than as a paragraph.
  if (Width(lead + text) > out.width()) text = WithNoteAndFiles(EventLines(entry), entry, "\n");
  const bool faint = entry.hidden() || entry.has_voided();
  out.PrintHanging({lead, Style::kYellow}, {text, faint ? Style::kDim : Style::kPlain});
}

void PrintBrief(const Repeated<v1::ShownEntry>& entries, Output& out) {
  for (const v1::ShownEntry& entry : entries) PrintBrief(entry, out);
}

void PrintPlay(const Repeated<v1::ShownEntry>& entries, Output& out) {
  for (const v1::ShownEntry& entry : entries) {
    // A preview that stops at once has no text.
    if (!entry.record().has_seeded() && !EntryText(entry).empty()) PrintBrief(entry, out);
  }
}

void PrintInFull(const v1::ShownEntry& entry, Output& out) {
  const auto detail = [&](const char* label, const Span& text) {
    if (!text.text.empty()) out.PrintHanging({absl::StrFormat("  %-9s", label), Style::kDim}, text);
  };
  out.Print({{Numbered(entry.number()), Style::kYellow},
             {absl::StrCat("  Turn ", entry.turn(), ", by ", ActorName(entry.actor()),
                           entry.actor().member() == kOwner ? " (the owner)" : ""),
              Style::kBold},
             {", " + TimeText(entry.time()), Style::kDim}});
  if (const int64_t standing = entry.voided().stands_as()) {
    detail("stands",
           absl::StrCat("as ", Numbered(standing), ", carried over ", VoidingText(entry.voided())));
  } else if (entry.has_voided()) {
    detail("void", {VoidingText(entry.voided()), Style::kRed});
  }
  if (entry.inserted()) detail("inserted", "by an amendment");
  if (entry.replaces() != 0) detail("replaces", Numbered(entry.replaces()));
  detail("command", CommandText(entry.verb(), entry.arguments()));
  for (int number = 0; const v1::ShownOrder& order : entry.orders()) {
    std::string text = absl::StrCat(++number, ". ", CommandText(order.verb(), order.arguments()));
    if (order.actor().member() != entry.actor().member() ||
        order.actor().bot() != entry.actor().bot()) {
      absl::StrAppend(&text, " (by ", ActorName(order.actor()), ")");
    }
    if (!order.note().empty()) absl::StrAppend(&text, "  \"", order.note(), "\"");
    detail("order", text);
  }
  for (const v1::Roll& roll : entry.rolls()) detail("roll", RollText(roll, entry.typists()));
  if (entry.events().empty()) detail(entry.has_record() ? "record" : "event", SummaryText(entry));
  for (const v1::ShownEvent& event : entry.events()) {
    detail(event.secret() ? "secret" : "event", event.sentence());
    if (!event.postings().empty())
      detail("posting", {PostingsText(event.postings()), Style::kCyan});
  }
  detail("note", entry.note());
  for (const v1::Attachment& file : entry.attachments()) detail("file", AttachmentText(file));
}

}  // namespace muster::cli
