// What the record entries add up to: members, disputes, seeds and closing. No rewind touches it.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "absl/status/statusor.h"
#include "muster/people.h"
#include "muster/v1/entry.pb.h"

namespace muster::ledger {

// The entries of one dispute.
struct DisputeIndex {
  std::string id;
  v1::Subject subject;
  int64_t complaint = 0;
  std::vector<int64_t> comments;
  int64_t ruling = 0;      // 0 while it is open.
  int64_t correction = 0;  // The entry that the ruling named, if any.
};

// The id of the dispute that a record belongs to, or an empty one.
const std::string& DisputeOf(const v1::Record& record);

class RecordState {
 public:
  void Add(const v1::Entry& entry);

  // In the order invited, revoked ones too. The server's owner is not among them.
  const std::vector<v1::Member>& members() const { return members_; }
  const std::vector<DisputeIndex>& disputes() const { return disputes_; }
  // With the members of the campaigns that this one was forked from, whose entries it holds.
  SharedPeople people() const { return people_; }
  // Empty unless this campaign has been renamed.
  const std::string& new_name() const { return new_name_; }
  // The entry whose attachment, if it has one, is the picture under the map.
  int64_t map_picture_entry() const { return map_picture_entry_; }
  // Null if there is none.
  const v1::Member* FindMember(const std::string& id) const;
  const DisputeIndex* FindDispute(const std::string& id) const;
  // The id of the member whose id or name was typed. A name means one who is still a member first.
  absl::StatusOr<std::string> MatchMember(const std::string& typed) const;
  // Whether any token waits for the server's owner, after a restore.
  bool HasUnconfirmedMembers() const;

  bool IsUnsealed(const std::string& member) const { return unsealed_.contains(member); }
  bool published() const { return published_; }
  bool closed() const { return closed_; }
  // It was closed because play goes on elsewhere.
  bool moved() const { return moved_; }
  bool secrets_are_open() const { return closed_ && !moved_; }

  // The latest record to say that another copy of the campaign may exist, or 0.
  int64_t copied_at() const { return copied_at_; }
  // The ids of the what-if copies that were made of it on this server.
  const std::vector<std::string>& forks() const { return forks_; }
  // Whether it was made as a what-if copy on this server.
  bool is_fork() const { return is_fork_; }
  // The `Forked` record with which this campaign began, or 0.
  int64_t forked_at() const { return forked_at_; }
  // The `Seeded` records whose seeds this campaign holds. The last is in use.
  const std::vector<int64_t>& seedings() const { return seedings_; }
  bool IsPublicSeedRevealed(int64_t seeded_at) const { return revealed_.contains(seeded_at); }
  // The latest seeds that went into an archive and were not replaced in the same write, or 0. An
  // import of that archive may have gone on with them, so only closing reveals them.
  int64_t shared_seeding() const { return shared_seeding_; }

  static auto Members(auto& self) {
    return std::tie(self.members_, *self.people_, self.new_name_, self.disputes_,
                    self.member_indexes_, self.dispute_indexes_, self.unsealed_, self.seedings_,
                    self.revealed_, self.shared_seeding_, self.forks_, self.copied_at_,
                    self.forked_at_, self.write_end_, self.is_fork_, self.closed_, self.moved_,
                    self.map_picture_entry_, self.published_);
  }

 private:
  void AddRecord(const v1::Entry& entry);
  void ChangeMembers(const v1::Record& record);
  void ChangeBots(const v1::Entry& entry);
  void Revoke(v1::Member& member);
  People& ChangePeople();
  void NoteCopy(const v1::Entry& entry);
  void NoteRemark(const v1::Entry& entry);

  std::vector<v1::Member> members_;
  std::shared_ptr<People> people_ = std::make_shared<People>();
  std::string new_name_;
  std::vector<DisputeIndex> disputes_;
  // Indexes into the two lists above, by id.
  std::map<std::string, size_t> member_indexes_;
  std::map<std::string, size_t> dispute_indexes_;
  std::map<std::string, int> unsealed_;  // The turn for which each member unsealed.
  std::vector<int64_t> seedings_;
  std::set<int64_t> revealed_;  // Those of `seedings_` whose public seed is in the log.
  int64_t shared_seeding_ = 0;
  std::vector<std::string> forks_;
  int64_t copied_at_ = 0;
  int64_t forked_at_ = 0;
  int64_t write_end_ = 0;
  int64_t map_picture_entry_ = 1;
  bool is_fork_ = false;
  bool closed_ = false;
  bool moved_ = false;
  bool published_ = false;
};

}  // namespace muster::ledger
