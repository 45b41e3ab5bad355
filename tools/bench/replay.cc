#include "bench/replay.h"

#include <algorithm>

#include "absl/strings/escaping.h"
#include "crypto/crypto.h"
#include "muster/limits.h"
#include "muster/v1/archive_service.pb.h"
#include "muster/v1/ledger_service.pb.h"
#include "muster/v1/member_service.pb.h"
#include "muster/v1/play_service.pb.h"

namespace muster::bench {

EncodedCall ImportOf(const Musterd& server, const std::string& archive, const std::string& name) {
  v1::ImportRequest request;
  request.set_chunk(archive);
  request.set_name(name);
  return server.CallOf("ArchiveService/Import", request);
}

absl::StatusOr<Replay> Replay::Prepare(const Musterd& server, const Tape& tape,
                                       const std::string& name) {
  Replay replay(server, tape);
  ASSIGN_OR_RETURN(
      const auto imported,
      Ask<v1::ImportResponse>(server.channel(), ImportOf(server, tape.start_archive, name)));
  replay.campaign_ = imported.campaign().id();
  // An archive holds no tokens. With none, the owner calls, and is a referee.
  replay.tokens_.resize(tape.members.size());
  for (size_t i = 0; tape.submitter == Submitter::kMembers && i < tape.members.size(); ++i) {
    ASSIGN_OR_RETURN(replay.tokens_[i],
                     replay.Invite(tape.members[i].role(), tape.members[i].seat()));
  }
  ASSIGN_OR_RETURN(replay.start_, server.HeadOf(replay.campaign_));
  return replay;
}

absl::StatusOr<std::string> Replay::Invite(v1::Role role, const std::string& seat) const {
  v1::InviteRequest request;
  request.set_campaign(campaign_);
  request.set_role(role);
  request.set_seat(seat);
  ASSIGN_OR_RETURN(const auto invited,
                   server_->Ask<v1::InviteResponse>("MemberService/Invite", request));
  return invited.token();
}

v1::SubmitRequest Replay::Request(size_t first, size_t end) const {
  v1::SubmitRequest request;
  request.set_campaign(campaign_);
  request.set_request_id(absl::BytesToHexString(RandomBytes(16)));
  for (size_t i = first; i < end; ++i) {
    *request.add_submissions()->mutable_order() = tape_->commands[i].order;
  }
  return request;
}

CallSequence Replay::Calls(size_t first, size_t end, size_t batch, v1::Reply reply) const {
  CallSequence script;
  for (; first < end; first += batch) {
    v1::SubmitRequest request = Request(first, std::min(first + batch, end));
    request.set_reply(reply);
    script.push_back(
        server_->CallOf("PlayService/Submit", request, tokens_[tape_->commands[first].giver]));
  }
  return script;
}

absl::StatusOr<Stored> Replay::Check() const {
  Stored stored;
  int64_t played = 0;
  v1::ListEntriesRequest list;
  list.set_campaign(campaign_);
  list.set_with_void(true);
  list.set_with_stored_bytes(true);
  list.set_page_size(limits::kPageSize);
  do {
    ASSIGN_OR_RETURN(const auto page,
                     server_->Ask<v1::ListEntriesResponse>("LedgerService/ListEntries", list));

    for (const v1::ShownEntry& entry : page.entries()) {
      stored.log_bytes += entry.stored().size();
      if (entry.number() <= start_) continue;
      played += entry.has_record() ? 0 : 1;
      stored.sizes.push_back(static_cast<double>(entry.stored().size()));
    }
    list.set_page_token(page.next_page_token());
  } while (!list.page_token().empty());

  int64_t expected = 0;
  for (const Tape::Submission& command : tape_->commands) expected += command.entries;
  RETURN_IF_ERROR(CheckCount("entries of play in " + campaign_, played, expected));

  // A digest would differ, since it takes in due dates and the ids of members.
  std::map<std::string, int64_t> totals;
  v1::ListBalancesRequest books;
  books.set_campaign(campaign_);
  do {
    ASSIGN_OR_RETURN(const auto page,
                     server_->Ask<v1::ListBalancesResponse>("LedgerService/ListBalances", books));
    for (const v1::Balance& balance : page.balances()) {
      if (balance.amount() != 0) totals[balance.account()] = balance.amount();
    }
    books.set_page_token(page.next_page_token());
  } while (!books.page_token().empty());
  if (totals != tape_->totals) {
    return absl::InternalError(campaign_ + " does not stand where the simulator's campaign did");
  }
  return stored;
}

}  // namespace muster::bench
