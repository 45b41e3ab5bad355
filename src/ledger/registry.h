// What the record entries add up to: members, disputes, seeds and closing. No rewind touches it.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "muster/v1/dispute.pb.h"
#include "muster/v1/entry.pb.h"

namespace muster::ledger {

// Adds what a dispute's record says to that dispute.
void AddRemark(const v1::Entry& entry, v1::Dispute& dispute);

// The id of the dispute that a record belongs to, or an empty one.
const std::string& DisputeOf(const v1::Record& record);

class Registry {
 public:
  void Add(const v1::Entry& entry);

  // In the order invited, revoked ones too. The server's owner is not among them.
  const std::vector<v1::Member>& members() const { return members_; }
  const std::vector<v1::Dispute>& disputes() const { return disputes_; }
  // Null if there is none.
  const v1::Member* FindMember(const std::string& id) const;
  const v1::Dispute* FindDispute(const std::string& id) const;

  bool IsUnsealed(const std::string& member) const { return unsealed_.contains(member); }
  bool closed() const { return closed_; }
  // The `Forked` record with which this campaign began, or 0.
  int64_t forked_at() const { return forked_at_; }
  // The `Seeded` records whose seeds this campaign holds. The last is in use.
  const std::vector<int64_t>& seedings() const { return seedings_; }

 private:
  void AddRecord(const v1::Entry& entry);

  std::vector<v1::Member> members_;
  std::vector<v1::Dispute> disputes_;
  // Places in the two lists above, by id.
  std::map<std::string, size_t> member_places_;
  std::map<std::string, size_t> dispute_places_;
  std::map<std::string, int> unsealed_;  // The turn for which each member unsealed.
  std::vector<int64_t> seedings_;
  int64_t forked_at_ = 0;
  int64_t write_end_ = 0;
  bool closed_ = false;
};

}  // namespace muster::ledger
