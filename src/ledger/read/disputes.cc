#include "ledger/read/disputes.h"

#include <algorithm>
#include <ranges>

#include "ledger/access/filter.h"
#include "muster/limits.h"

namespace muster::ledger {
namespace {

// Shows a dispute whose entries are in the log, but for `latest` if that is given.
class DisputeReader {
 public:
  explicit DisputeReader(const History& history, const v1::Entry* latest = nullptr)
      : history_(history), log_(history.log()), latest_(latest) {}

  v1::Dispute WithoutComments(const DisputeIndex& index) const {
    v1::Dispute dispute;
    dispute.set_id(index.id);
    *dispute.mutable_subject() = index.subject;
    if (const int64_t subject = index.subject.entry();
        log_.Has(subject) && !log_.IsActive(subject)) {
      dispute.set_subject_stands_as(log_.StandingAs(subject));
    }
    *dispute.mutable_complaint() = ShowRemark(history_, EntryAt(index.complaint));
    dispute.set_comment_count(std::ssize(index.comments));
    if (index.ruling == 0) return dispute;
    const v1::Entry ruling = EntryAt(index.ruling);
    *dispute.mutable_ruling() = ShowRemark(history_, ruling);
    const int64_t correction = ruling.record().dispute_ruled().correction();
    const int64_t standing = correction == 0 ? 0 : log_.StandingAs(correction);
    dispute.set_correction(standing == 0 ? correction : standing);
    return dispute;
  }

  v1::Dispute WithLatestComments(const DisputeIndex& index) const {
    constexpr size_t kBytesOfComments = size_t{64} << 10;
    v1::Dispute dispute = WithoutComments(index);
    auto& comments = *dispute.mutable_comments();
    size_t bytes = 0;
    for (const int64_t number : std::views::reverse(index.comments)) {
      if (comments.size() == limits::kRemarksShown || bytes >= kBytesOfComments) break;
      bytes += (*comments.Add() = ShowRemark(history_, EntryAt(number))).ByteSizeLong();
    }
    std::reverse(comments.pointer_begin(), comments.pointer_end());
    return dispute;
  }

 private:
  v1::Entry EntryAt(int64_t number) const {
    return latest_ != nullptr && latest_->number() == number ? *latest_ : log_[number].Parse();
  }

  const History& history_;
  const Log& log_;
  const v1::Entry* latest_;
};

}  // namespace

v1::Remark ShowRemark(const History& history, const v1::Entry& entry) {
  v1::Remark remark;
  remark.set_entry(entry.number());
  *remark.mutable_time() = entry.time();
  *remark.mutable_actor() = ShowActor(entry.actor(), history.records().people());
  remark.set_text(entry.note());
  *remark.mutable_attachments() = entry.attachments();
  history.log().attachments().MarkWithdrawn(entry.number(), *remark.mutable_attachments());
  return remark;
}

v1::Dispute ShowDisputeWithoutComments(const History& history, const DisputeIndex& dispute) {
  return DisputeReader(history).WithoutComments(dispute);
}

v1::Dispute ShowDispute(const History& history, const DisputeIndex& dispute) {
  return DisputeReader(history).WithLatestComments(dispute);
}

v1::Dispute ShowDisputeAfter(const History& history, const v1::Entry& entry) {
  const v1::Record& record = entry.record();
  DisputeIndex index{DisputeOf(record), record.dispute_opened().subject(), entry.number()};
  if (!record.has_dispute_opened()) {
    index = *history.records().FindDispute(index.id);
    std::erase_if(index.comments, [&](int64_t number) { return number >= entry.number(); });
    if (record.has_dispute_commented()) index.comments.push_back(entry.number());
    index.ruling = record.has_dispute_ruled() ? entry.number() : 0;
  }
  return DisputeReader(history, &entry).WithLatestComments(index);
}

}  // namespace muster::ledger
