// Entries of the log, and the people in them, for a person to read.
#pragma once

#include <numeric>
#include <string>

#include "cli/output/console.h"
#include "muster/v1/campaign_service.pb.h"
#include "muster/v1/dispute.pb.h"
#include "muster/v1/log.pb.h"

namespace muster::cli {

template <typename Message>
using Repeated = google::protobuf::RepeatedPtrField<Message>;

// The member id of the server's owner.
inline constexpr char kOwner[] = "owner";

// "chaos", "referee", "referee for empire", "Ada through Herald".
std::string ActorName(const v1::Actor& actor);
// A seat's name as it stands alone: "Empire" for "the Empire". For no seat, "Referee".
std::string SeatTitle(const Repeated<v1::Seat>& seats, const std::string& seat);
// The seat's own colour; plain for no seat.
Style SeatStyle(const Repeated<v1::Seat>& seats, const std::string& seat);
// "You play the Empire."
std::string RoleText(const v1::GetCampaignResponse& campaign);
// "#14", "turn 3", "reserve:chaos".
std::string SubjectText(const v1::Dispute& dispute);
// In the local time zone: "2026-03-14 19:30".
std::string TimeText(const google::protobuf::Timestamp& time);
// "3D6 for turn 2 / replacement / goblins".
std::string RollTitle(const v1::Roll& roll);
// "D6 for turn 2 / move / reikland: 4 (server)".
std::string RollText(const v1::Roll& roll,
                     const google::protobuf::RepeatedPtrField<v1::Actor>& typists = {});
// "photo.jpg (20,480 bytes)", "photo.jpg (withdrawn)".
std::string AttachmentText(const v1::Attachment& attachment);

// What happened, and any note, files or voiding, in a paragraph.
std::string EntryText(const v1::ShownEntry& entry);

// "#14  The Swords of Chaos march ...", or for a drafted order "Draft  The Swords ...".
void PrintBrief(const v1::ShownEntry& entry, Output& out);
void PrintBrief(const Repeated<v1::ShownEntry>& entries, Output& out);
// The same, but without the change of seeds that comes with each new turn.
void PrintPlay(const Repeated<v1::ShownEntry>& entries, Output& out);
// Who did what, with every roll and posting.
void PrintInFull(const v1::ShownEntry& entry, Output& out);

// One write's entries are consecutive, and a long reply leaves out some between its ends.
template <typename Entries>
std::vector<int64_t> NumbersIn(const Entries& entries) {
  if (entries.empty()) return {};
  std::vector<int64_t> numbers(entries.rbegin()->number() - entries.begin()->number() + 1);
  std::iota(numbers.begin(), numbers.end(), entries.begin()->number());
  return numbers;
}

}  // namespace muster::cli
