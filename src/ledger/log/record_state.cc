#include "ledger/log/record_state.h"

#include <algorithm>

#include "base/name_lookup.h"

namespace muster::ledger {

void AddRemark(const v1::Entry& entry, v1::Dispute& dispute) {
  v1::Remark remark;
  remark.set_entry(entry.number());
  *remark.mutable_time() = entry.time();
  *remark.mutable_actor() = entry.actor();
  remark.set_text(entry.note());
  *remark.mutable_attachments() = entry.attachments();

  const v1::Record& record = entry.record();
  if (record.has_dispute_opened()) {
    dispute.set_id(record.dispute_opened().dispute());
    *dispute.mutable_subject() = record.dispute_opened().subject();
    *dispute.mutable_complaint() = std::move(remark);
  } else if (record.has_dispute_ruled()) {
    dispute.set_correction(record.dispute_ruled().correction());
    *dispute.mutable_ruling() = std::move(remark);
  } else {
    *dispute.add_comments() = std::move(remark);
  }
}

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

  if (record.has_dispute_opened()) {
    dispute_indexes_[DisputeOf(record)] = disputes_.size();
    disputes_.emplace_back();
  }
  if (const auto index = dispute_indexes_.find(DisputeOf(record));
      index != dispute_indexes_.end()) {
    AddRemark(entry, disputes_[index->second]);
  }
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

const v1::Dispute* RecordState::FindDispute(const std::string& id) const {
  const auto index = dispute_indexes_.find(id);
  return index == dispute_indexes_.end() ? nullptr : &disputes_[index->second];
}

}  // namespace muster::ledger
