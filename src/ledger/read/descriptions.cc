#include "ledger/read/descriptions.h"

#include <algorithm>
#include <set>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "base/name_lookup.h"
#include "base/settings.h"
#include "ledger/log/corrections.h"
#include "ledger/log/log.h"
#include "ledger/read/settings_change.h"
#include "ledger/read/titles.h"
#include "muster/limits.h"
#include "text/english.h"
#include "text/labels.h"

// Verbs whose subject is a seat are in the past tense, which agrees with "Chaos" and "the Dwarfs".
namespace muster::ledger {
namespace {

std::string Who(const v1::Actor& actor, const v1::Settings& settings, const SharedPeople& people) {
  if (std::string name = PersonName(people, actor.member(), ""); !name.empty()) return name;
  if (actor.role() == v1::ROLE_PLAYER) return Capitalised(SeatName(settings, actor.seat()));
  if (actor.role() == v1::ROLE_SPECTATOR) return "A spectator";
  if (actor.role() == v1::ROLE_BOT) return "A bot";
  if (actor.member() == "owner" || actor.member() == "referee") return "The referee";
  return Titled(actor.member());
}

std::string StartedSentence(const v1::Settings& settings) {
  std::vector<std::string> seats;
  for (const v1::Seat& seat : settings.seats()) seats.push_back(seat.name());
  const std::vector<std::string> modules(settings.modules().begin(), settings.modules().end());
  return absl::StrCat("The campaign begins", seats.empty() ? "" : " for ", Listed(seats),
                      modules.empty() ? "" : ", with ", Listed(modules), ".");
}

std::string AdjustedSentence(const v1::Adjusted& adjusted, const Game& game,
                             const Context& context) {
  const Books::Total total = context.ledger_state.books.totals().Get(adjusted.account());
  const v1::Settings& settings = *context.ledger_state.settings;
  return absl::StrCat(Who(context.actor, settings, context.viewer.people), " adjusted ",
                      AccountInWords(adjusted.account(), settings, game.Holdings(context)), " by ",
                      Signed(adjusted.amount()), " ",
                      KeyInWords(UnitName(total.unit, total.currency)), ", to ",
                      Grouped(total.amount), ".");
}

std::string ChangedSentence(const v1::SettingsChanged& changed, const Context& context) {
  return absl::StrCat(Who(context.actor, changed.settings(), context.viewer.people), " ",
                      SettingsChangeInWords(changed), ".");
}

std::string EndedSentence(const v1::Ended& ended, const v1::Settings& settings) {
  const std::string way =
      ended.way().empty() ? "" : absl::StrCat(" (", KeyInWords(ended.way()), ")");
  if (ended.winners().empty()) return absl::StrCat("The campaign ends in a draw", way, ".");
  std::vector<std::string> winners;
  for (const std::string& seat : ended.winners()) winners.push_back(SeatName(settings, seat));
  return absl::StrCat(Capitalised(Listed(winners)), " won the campaign", way, ".");
}

std::string InvitedPhrase(const v1::Member& member, const v1::Settings& settings) {
  if (member.open_invitation())
    return "made an open invitation, with which people can ask for a seat";
  const std::string person = member.name().empty() ? "someone" : member.name();
  const std::string seat = SeatName(settings, member.seat());
  if (member.role() == v1::ROLE_SPECTATOR) return absl::StrCat("invited ", person, " to watch");
  if (member.role() == v1::ROLE_BOT)
    return member.name().empty() ? "invited a bot" : "invited the bot " + person;
  if (member.role() == v1::ROLE_PLAYER) return absl::StrCat("invited ", person, " to play ", seat);
  return absl::StrCat("invited ", person, " to referee", seat.empty() ? "" : " and to play ", seat);
}

std::string AdmittedPhrase(const v1::Admitted& admitted, const v1::Settings& settings,
                           const SharedPeople& people) {
  const std::string person = MemberInWords(people, admitted.member());
  const std::string seat = SeatName(settings, admitted.seat());
  return absl::StrCat("let ", person, " in", seat == person ? "" : " to play " + seat);
}

std::string RewoundPhrase(const v1::Rewound& rewound) {
  const char* const dice = rewound.reroll() ? ", and the void dice will be rolled afresh" : "";
  if (rewound.amendment() != 0) {
    return absl::StrCat("undid the amendment in ", Ref(rewound.amendment()), dice);
  }
  if (rewound.kind() == v1::REWIND_KIND_UNDO) {
    return absl::StrCat("undid ", Ref(rewound.from()), dice);
  }
  return absl::StrCat(rewound.kind() == v1::REWIND_KIND_REDO ? "redid play from " : "rewound from ",
                      Ref(rewound.from()), " to ", Ref(rewound.to()), dice);
}

std::string AmendedPhrase(const v1::Amended& amended) {
  std::vector<std::string> edits;
  const auto add = [&](const std::string& what, const auto& numbers) {
    std::vector<std::string> entries;
    for (const int64_t number : std::set(numbers.begin(), numbers.end()))
      entries.push_back(Ref(number));
    if (!entries.empty()) edits.push_back(absl::StrCat(what, " ", Listed(entries)));
  };
  add("amended", ChangedBy(amended));
  add("replaced the dice of", amended.dice_replaced());
  add(absl::StrCat("inserted ", Count(amended.inserted_after_size(), "command"), " after"),
      amended.inserted_after());
  add("dropped", amended.dropped());
  return absl::StrCat(Listed(edits), "; a rewind to ", Ref(amended.from()), " undoes this");
}

std::string RenamedSentence(const v1::Renamed& renamed) {
  const std::string& former = renamed.former_name();
  if (renamed.member().empty()) {
    return absl::StrCat("The campaign's name changes from ", former, " to ", renamed.name(), ".");
  }
  return absl::StrCat(former.empty() ? Titled(renamed.member()) : former, " will now be known as ",
                      renamed.name(), ".");
}

std::string SubjectPhrase(const v1::Subject& subject, const v1::Settings& settings) {
  if (subject.has_entry()) return Ref(subject.entry());
  return subject.has_turn() ? absl::StrCat("turn ", subject.turn())
                            : AccountInWords(subject.account(), settings);
}

std::string RuledPhrase(const v1::DisputeRuled& ruled) {
  return absl::StrCat("ruled on ", DisputeInWords(ruled.dispute()),
                      ruled.correction() == 0 ? ", and nothing changes"
                                              : ", which " + Ref(ruled.correction()) + " corrects");
}

// What the actor did.
std::string RecordPhrase(const v1::Entry& entry, const v1::Settings& settings,
                         const SharedPeople& people) {
  const v1::Record& record = entry.record();
  switch (record.kind_case()) {
    case v1::Record::kSeeded:
      return record.seeded().revealed().empty()
                 ? "put new dice seeds under seal"
                 : "revealed the public dice seed, and put new seeds under seal";
    case v1::Record::kInvited:
      return InvitedPhrase(record.invited().member(), settings);
    case v1::Record::kRevoked:
      return absl::StrCat("revoked the token of ",
                          MemberInWords(people, record.revoked().member()));
    case v1::Record::kRewound:
      return RewoundPhrase(record.rewound());
    case v1::Record::kAmended:
      return AmendedPhrase(record.amended());
    case v1::Record::kDisputeOpened:
      return absl::StrCat("opened ", DisputeInWords(record.dispute_opened().dispute()), " against ",
                          SubjectPhrase(record.dispute_opened().subject(), settings));
    case v1::Record::kDisputeCommented:
      return absl::StrCat("commented on ", DisputeInWords(record.dispute_commented().dispute()));
    case v1::Record::kDisputeRuled:
      return RuledPhrase(record.dispute_ruled());
    case v1::Record::kUnsealed:
      return "unsealed every secret for this turn";
    case v1::Record::kCopied:
      return record.copied().fork().empty()
                 ? "took an archive, which holds every secret and the dice seeds"
                 : absl::StrCat("made the what-if copy ", Quoted(Titled(record.copied().fork())),
                                ", which holds every secret");
    case v1::Record::kClosed:
      return record.closed().moved()
                 ? "closed the campaign, which goes on elsewhere, and kept its secrets"
                 : "closed the campaign, and opened its secrets and dice seeds to its members";
    case v1::Record::kForked:
      return "began this what-if copy";
    case v1::Record::kImported:
      return "imported the campaign, so earlier members need new invitations";
    case v1::Record::kRestored:
      return "restored the campaign from a backup";
    case v1::Record::kMembersConfirmed:
      return "confirmed the members";
    case v1::Record::kAttachmentWithdrawn:
      return absl::StrCat("withdrew a file from ", Ref(record.attachment_withdrawn().entry()));
    case v1::Record::kAdmitted:
      return AdmittedPhrase(record.admitted(), settings, people);
    case v1::Record::kMapPictureSet:
      return entry.attachments().empty() ? "removed the picture under the map"
                                         : "put a new picture under the map";
    case v1::Record::kPublished:
      return record.published().published()
                 ? "published the campaign, so anyone can read what a spectator sees"
                 : "made the campaign private again";
    case v1::Record::kBotAllowed:
      return absl::StrCat(record.bot_allowed().allowed() ? "let " : "stopped ",
                          MemberInWords(people, record.bot_allowed().bot()),
                          record.bot_allowed().allowed() ? " give" : " giving",
                          " commands for them");
    case v1::Record::kRenamed:
    case v1::Record::kDisputeReopened:
    case v1::Record::KIND_NOT_SET:
      break;
  }
  return "";
}

}  // namespace

Description DescribeEvent(const v1::Event& event, const Game& game, const Context& context) {
  const v1::Settings& settings = *context.ledger_state.settings;
  switch (event.kind_case()) {
    case v1::Event::kStarted:
      return {StartedSentence(settings)};
    case v1::Event::kTurnBegan:
      return {absl::StrCat("Turn ", event.turn_began().turn(), " begins.")};
    case v1::Event::kAdjusted:
      return {AdjustedSentence(event.adjusted(), game, context), "Adjustment"};
    case v1::Event::kSettingsChanged:
      return {ChangedSentence(event.settings_changed(), context)};
    case v1::Event::kEnded:
      return {.sentence = EndedSentence(event.ended(), settings), .leads = true};
    case v1::Event::kSeatSet:  // The verb's own events tell of it.
    case v1::Event::KIND_NOT_SET:
      break;
  }
  return {};
}

std::string DescribeRecord(const v1::Entry& entry, const v1::Settings& settings,
                           const SharedPeople& people) {
  if (entry.record().has_renamed()) return RenamedSentence(entry.record().renamed());
  if (const v1::Member& member = entry.record().invited().member(); member.waiting()) {
    return MemberInWords(people, member.id()) + " asked for a seat.";
  }
  if (entry.record().has_dispute_reopened()) {
    return absl::StrCat("The ruling on ",
                        DisputeInWords(entry.record().dispute_reopened().dispute()),
                        " is set aside, and the dispute is open again.");
  }
  if (!entry.has_request() && !entry.record().seeded().revealed().empty()) {
    return "The public dice seed is revealed, and new seeds are put under seal.";  // Automatic.
  }
  return absl::StrCat(Who(entry.actor(), settings, people), " ",
                      RecordPhrase(entry, settings, people), ".");
}

}  // namespace muster::ledger
