#include "ledger/read/disputes.h"

#include <algorithm>
#include <ranges>

#include "muster/limits.h"

namespace muster::ledger {
namespace {

// Shows a dispute whose entries are in the log, but for `latest` if that is given.
class DisputeReader {
 public:
  explicit DisputeReader(const Log& log, const v1::Entry* latest = nullptr)
      : log_(log), latest_(latest) {}

  v1::Dispute WithoutComments(const DisputeIndex& index) const {
    v1::Dispute dispute;
    dispute.set_id(index.id);
    *dispute.mutable_subject() = index.subject;
    *dispute.mutable_complaint() = ShowRemark(log_, EntryAt(index.complaint));
    dispute.set_comment_count(std::ssize(index.comments));
    if (index.ruling == 0) return dispute;
    const v1::Entry ruling = EntryAt(index.ruling);
    *dispute.mutable_ruling() = ShowRemark(log_, ruling);
    dispute.set_correction(ruling.record().dispute_ruled().correction());
    return dispute;
  }

  v1::Dispute WithLatestComments(const DisputeIndex& index) const {
    constexpr size_t kBytesOfComments = size_t{64} << 10;
    v1::Dispute dispute = WithoutComments(index);
    auto& comments = *dispute.mutable_comments();
    size_t bytes = 0;
    for (const int64_t number : std::views::reverse(index.comments)) {
      if (comments.size() == limits::kRemarksShown || bytes >= kBytesOfComments) break;
      bytes += (*comments.Add() = ShowRemark(log_, EntryAt(number))).ByteSizeLong();
    }
    std::reverse(comments.pointer_begin(), comments.pointer_end());
    return dispute;
  }

 private:
  v1::Entry EntryAt(int64_t number) const {
    return latest_ != nullptr && latest_->number() == number ? *latest_ : log_[number].Parse();
  }

  const Log& log_;
  const v1::Entry* latest_;
};

}  // namespace

v1::Remark ShowRemark(const Log& log, const v1::Entry& entry) {
  v1::Remark remark;
  remark.set_entry(entry.number());
  *remark.mutable_time() = entry.time();
  *remark.mutable_actor() = entry.actor();
  remark.set_text(entry.note());
  *remark.mutable_attachments() = entry.attachments();
  log.attachments().MarkWithdrawn(entry.number(), *remark.mutable_attachments());
  return remark;
}

v1::Dispute ShowDisputeWithoutComments(const Log& log, const DisputeIndex& dispute) {
  return DisputeReader(log).WithoutComments(dispute);
}

v1::Dispute ShowDispute(const Log& log, const DisputeIndex& dispute) {
  return DisputeReader(log).WithLatestComments(dispute);
}

v1::Dispute ShowDisputeAfter(const Log& log, const RecordState& records, const v1::Entry& entry) {
  const v1::Record& record = entry.record();
  DisputeIndex index{DisputeOf(record), record.dispute_opened().subject(), entry.number()};
  if (!record.has_dispute_opened()) {
    index = *records.FindDispute(index.id);
    std::erase_if(index.comments, [&](int64_t number) { return number >= entry.number(); });
    if (record.has_dispute_commented()) index.comments.push_back(entry.number());
    index.ruling = record.has_dispute_ruled() ? entry.number() : 0;
  }
  return DisputeReader(log, &entry).WithLatestComments(index);
}

}  // namespace muster::ledger
