#include "ledger/log/record_state.h"

#include <algorithm>

#include "base/name_lookup.h"

namespace muster::ledger {

const std::string& DisputeOf(const v1::Record& record) {
  if (record.has_dispute_opened()) return record.dispute_opened().dispute();
  if (record.has_dispute_ruled()) return record.dispute_ruled().dispute();
  if (record.has_dispute_reopened()) return record.dispute_reopened().dispute();
  return record.dispute_commented().dispute();
}

void RecordState::Add(const v1::Entry& entry) {
  if (entry.has_record()) AddRecord(entry);
  // Judged at the end of a write, since an amendment passes through past turns on its way back.
  if (entry.has_request()) write_end_ = entry.number() + entry.request().entries() - 1;
  if (entry.number() >= write_end_) {
    std::erase_if(unsealed_, [&](const auto& unseal) { return unseal.second != entry.turn(); });
  }
}

void RecordState::AddRecord(const v1::Entry& entry) {
  const v1::Record& record = entry.record();
  if (record.has_forked()) {
    for (v1::Member& member : members_) Revoke(member);
    const std::shared_ptr<People> people = people_;
    const int64_t map_picture_entry = map_picture_entry_;
    *this = RecordState();
    people_ = people;
    map_picture_entry_ = map_picture_entry;
    forked_at_ = entry.number();
  }
  if (record.has_seeded()) seedings_.push_back(entry.number());
  for (const v1::RevealedSeed& seed : record.seeded().revealed()) {
    revealed_.insert(seed.seeded_at());
  }
  if (record.has_closed()) {
    closed_ = true;
    moved_ = record.closed().moved();
  }
  if (record.has_imported() && moved_) closed_ = moved_ = false;  // This is where it has moved to.
  if (record.has_imported()) new_name_.clear();
  if (record.has_renamed() && record.renamed().member().empty())
    new_name_ = record.renamed().name();
  if (record.has_map_picture_set()) map_picture_entry_ = entry.number();
  if (record.has_unsealed()) unsealed_[entry.actor().member()] = entry.turn();
  if (record.has_published()) published_ = record.published().published();
  // Each may have been ended since the copy was made.
  if (record.has_imported() || record.has_restored()) {
    unsealed_.clear();
    published_ = false;
    for (v1::Member& member : members_) member.clear_bots();
  }
  ChangeMembers(record);
  if (record.has_bot_allowed()) ChangeBots(entry);
  NoteCopy(entry);
  NoteRemark(entry);
}

void RecordState::NoteRemark(const v1::Entry& entry) {
  const v1::Record& record = entry.record();
  const std::string& id = DisputeOf(record);
  if (record.has_dispute_opened()) {
    dispute_indexes_[id] = disputes_.size();
    disputes_.push_back({id, record.dispute_opened().subject(), entry.number()});
    return;
  }
  const auto index = dispute_indexes_.find(id);
  if (index == dispute_indexes_.end()) return;
  DisputeIndex& dispute = disputes_[index->second];
  if (record.has_dispute_ruled()) {
    dispute.ruling = entry.number();
    dispute.correction = record.dispute_ruled().correction();
    return;
  }
  if (record.has_dispute_reopened() && dispute.ruling != 0) {
    dispute.comments.push_back(std::exchange(dispute.ruling, 0));
    dispute.correction = 0;
  }
  dispute.comments.push_back(entry.number());
}

// A reader may still hold the old ones. Taking and dropping a copy orders this after their use.
People& RecordState::ChangePeople() {
  if (std::shared_ptr(people_).use_count() > 2) people_ = std::make_shared<People>(*people_);
  return *people_;
}

void RecordState::Revoke(v1::Member& member) {
  member.set_revoked(true);
  member.set_unconfirmed(false);
  ChangePeople()[member.id()].left = true;
}

void RecordState::ChangeMembers(const v1::Record& record) {
  if (record.has_invited()) {
    const v1::Member& member = record.invited().member();
    member_indexes_[member.id()] = members_.size();
    members_.push_back(member);
    ChangePeople()[member.id()] = {.name = member.name(),
                                   .seat = member.seat(),
                                   .outside = member.waiting() || member.open_invitation()};
  }
  if (const auto index = member_indexes_.find(record.admitted().member());
      index != member_indexes_.end()) {
    v1::Member& member = members_[index->second];
    member.set_role(v1::ROLE_PLAYER);
    member.set_seat(record.admitted().seat());
    member.set_waiting(false);
    ChangePeople()[member.id()] = {member.name(), member.seat()};
  }
  if (record.has_revoked()) {
    const auto index = member_indexes_.find(record.revoked().member());
    if (index != member_indexes_.end()) Revoke(members_[index->second]);
  }
  if (const v1::Renamed& renamed = record.renamed(); !renamed.member().empty()) {
    const auto index = member_indexes_.find(renamed.member());
    if (index != member_indexes_.end()) members_[index->second].set_name(renamed.name());
    ChangePeople()[renamed.member()].name = renamed.name();
  }
  if (record.has_imported()) {
    for (v1::Member& member : members_) Revoke(member);
  }
  if (record.has_restored() || record.has_members_confirmed()) {
    for (v1::Member& member : members_) {
      member.set_unconfirmed(record.has_restored() && !member.revoked());
    }
  }
}

void RecordState::ChangeBots(const v1::Entry& entry) {
  const auto index = member_indexes_.find(entry.actor().member());
  if (index == member_indexes_.end()) return;
  const v1::BotAllowed& change = entry.record().bot_allowed();
  auto& bots = *members_[index->second].mutable_bots();
  bots.erase(std::remove(bots.begin(), bots.end(), change.bot()), bots.end());
  if (change.allowed()) *bots.Add() = change.bot();
}

void RecordState::NoteCopy(const v1::Entry& entry) {
  const v1::Record& record = entry.record();
  if (record.has_copied() || record.has_forked() || record.has_imported() ||
      record.has_restored()) {
    copied_at_ = entry.number();
  }
  if (record.has_forked() || record.has_imported()) {
    forks_.clear();  // Those were its original's.
    is_fork_ = record.has_forked();
  }
  if (!record.has_copied()) return;
  if (!record.copied().fork().empty()) {
    forks_.push_back(record.copied().fork());
  } else if (entry.request().entries() == 1 && !seedings_.empty()) {
    shared_seeding_ = seedings_.back();
  }
}

absl::StatusOr<std::string> RecordState::MatchMember(const std::string& typed) const {
  std::vector<Named> all;
  std::vector<Named> present;
  for (const v1::Member& member : members_) {
    all.push_back({member.id(), member.name()});
    if (!member.revoked()) present.push_back(all.back());
  }
  absl::StatusOr<std::string> match = MatchName(typed, all, "member");
  if (match.ok()) return match;
  absl::StatusOr<std::string> among_present = MatchName(typed, present, "member");
  return among_present.ok() ? among_present : match;
}

bool RecordState::HasUnconfirmedMembers() const {
  return std::ranges::any_of(members_, &v1::Member::unconfirmed);
}

const v1::Member* RecordState::FindMember(const std::string& id) const {
  const auto index = member_indexes_.find(id);
  return index == member_indexes_.end() ? nullptr : &members_[index->second];
}

const DisputeIndex* RecordState::FindDispute(const std::string& id) const {
  const auto index = dispute_indexes_.find(id);
  return index == dispute_indexes_.end() ? nullptr : &disputes_[index->second];
}

}  // namespace muster::ledger
