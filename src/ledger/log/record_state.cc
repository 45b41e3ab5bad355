#include "ledger/log/record_state.h"

#include <algorithm>

#include "base/name_lookup.h"

namespace muster::ledger {

const std::string& DisputeOf(const v1::Record& record) {
  if (record.has_dispute_opened()) return record.dispute_opened().dispute();
  if (record.has_dispute_ruled()) return record.dispute_ruled().dispute();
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
    *this = RecordState();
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
  if (record.has_unsealed()) unsealed_[entry.actor().member()] = entry.turn();
  if (record.has_imported() || record.has_restored()) unsealed_.clear();
  ChangeMembers(record);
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
  if (record.has_dispute_ruled()) disputes_[index->second].ruling = entry.number();
  if (record.has_dispute_commented()) disputes_[index->second].comments.push_back(entry.number());
}

void RecordState::ChangeMembers(const v1::Record& record) {
  const auto revoke = [](v1::Member& member) {
    member.set_revoked(true);
    member.set_unconfirmed(false);
  };
  if (record.has_invited()) {
    member_indexes_[record.invited().member().id()] = members_.size();
    members_.push_back(record.invited().member());
  }
  if (record.has_revoked()) {
    const auto index = member_indexes_.find(record.revoked().member());
    if (index != member_indexes_.end()) revoke(members_[index->second]);
  }
  if (record.has_imported()) std::ranges::for_each(members_, revoke);
  if (record.has_restored() || record.has_members_confirmed()) {
    for (v1::Member& member : members_) {
      member.set_unconfirmed(record.has_restored() && !member.revoked());
    }
  }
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
  std::vector<Named> known;
  known.reserve(members_.size());
  for (const v1::Member& member : members_) known.push_back({member.id(), member.name()});
  return MatchName(typed, known, "member");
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
