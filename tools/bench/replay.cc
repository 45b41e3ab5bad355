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
    v1::InviteRequest request;
    request.set_campaign(replay.campaign_);
    request.set_role(tape.members[i].role());
    request.set_seat(tape.members[i].seat());
    ASSIGN_OR_RETURN(const auto invited,
                     server.Ask<v1::InviteResponse>("MemberService/Invite", request));
    replay.tokens_[i] = invited.token();
  }
  ASSIGN_OR_RETURN(replay.start_, server.HeadOf(replay.campaign_));
  return replay;
}

CallSequence Replay::Calls(size_t first, size_t end, size_t batch) const {
  CallSequence script;
  for (; first < end; first += batch) {
    v1::SubmitRequest request;
    request.set_campaign(campaign_);
    request.set_request_id(absl::BytesToHexString(RandomBytes(16)));
    for (size_t i = first; i < std::min(first + batch, end); ++i) {
      *request.add_submissions()->mutable_order() = tape_->commands[i].order;
    }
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
  list.set_after(start_);
  list.set_with_stored_bytes(true);
  list.set_page_size(limits::kPageSize);
  do {
    ASSIGN_OR_RETURN(const auto page,
                     server_->Ask<v1::ListEntriesResponse>("LedgerService/ListEntries", list));
    stored.entries += page.entries_size();
    played += std::ranges::count(page.entries(), false, &v1::ShownEntry::has_record);
    for (const v1::ShownEntry& entry : page.entries()) stored.bytes += std::ssize(entry.stored());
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
