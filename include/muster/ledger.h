// The ledger: every campaign of one server, and all that may be done with them.
//
// Its methods take and give the API's own messages, whose comments in proto/muster/v1 are their
// contract. They make every access check themselves, so a transport adds none. All may be called
// from any thread. A failure carries a v1::Refusal (see refusal.h) and has changed nothing, unless
// it is the store's, when a retry with the same request id settles it.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>

#include "absl/status/statusor.h"
#include "muster/archive.h"
#include "muster/ledger_options.h"
#include "muster/rulebook.h"
#include "muster/store.h"
#include "muster/v1/archive_service.pb.h"
#include "muster/v1/campaign_service.pb.h"
#include "muster/v1/correction_service.pb.h"
#include "muster/v1/dispute_service.pb.h"
#include "muster/v1/ledger_service.pb.h"
#include "muster/v1/member_service.pb.h"
#include "muster/v1/play_service.pb.h"
#include "muster/v1/scenario_service.pb.h"

namespace muster {
namespace ledger {
class Campaign;
class LedgerCore;
}  // namespace ledger

// A reader's position in a log. It holds no queue, so a stalled reader costs nothing.
class Watcher {
 public:
  // Waits for any call of its `wake` function to return.
  virtual ~Watcher() = default;

  // The next entry, or nothing if the reader is at the head. It waits for no write, but loads a
  // campaign that was evicted while idle. Fails once the token is revoked. One thread at a time.
  virtual absl::StatusOr<std::optional<v1::ShownEntry>> Next() = 0;

  // Whether a draft that the reader may see has changed since this was last asked, or else since
  // the watch began. `wake` is called for that too. One thread at a time, as for `Next`.
  virtual bool DraftChanged() = 0;
};

// A Submit that has been begun. One thread at a time, and it must not outlive its Ledger.
class PendingSubmit {
 public:
  enum class Stage {
    kWriting,   // It has been decided, and is on its way to disk.
    kWritten,   // Its reply may be given.
    kDeferred,  // It could not be decided ahead, or its write failed. `Finish` will see to it.
  };

  virtual ~PendingSubmit() = default;

  virtual Stage stage() const = 0;
  // What Session::Submit would give. It waits for the disk unless the stage is `kWritten`.
  virtual absl::StatusOr<v1::SubmitResponse> Finish() = 0;
};

struct SubmitOptions {
  // Called once, on any thread, when the stage has left `kWriting`. It must only schedule work, and
  // is not called if the Submit is deferred from the start. Without it, it is always deferred.
  std::function<void()> wake;
  // A Submit that must be made first, and that the caller will finish first. May be null.
  const PendingSubmit* after = nullptr;
  std::stop_token stop;  // As for Ledger::Open.
};

struct AttachedFile {
  v1::Attachment attachment;
  std::string content;
};

// One token's access to one campaign. The `campaign` field of each request is ignored. It keeps the
// campaign loaded, and must not outlive its Ledger.
class Session {
 public:
  template <typename T>
  using Reply = absl::StatusOr<T>;

  const std::string& campaign_id() const;
  // The token's holder. With `referee_to`, such as "add a webhook", they must be a referee.
  Reply<v1::Member> Caller(absl::string_view referee_to = {}) const;

  Reply<v1::GetCampaignResponse> GetCampaign(const v1::GetCampaignRequest& request) const;
  Reply<v1::Settings> GetSettings(const v1::GetSettingsRequest& request) const;
  Reply<v1::CloseCampaignResponse> CloseCampaign(const v1::CloseCampaignRequest& request) const;
  Reply<v1::RenameCampaignResponse> RenameCampaign(const v1::RenameCampaignRequest& request) const;
  Reply<v1::SetMapPictureResponse> SetMapPicture(const v1::SetMapPictureRequest& request) const;
  Reply<v1::PublishCampaignResponse> PublishCampaign(
      const v1::PublishCampaignRequest& request) const;

  Reply<v1::InviteResponse> Invite(const v1::InviteRequest& request) const;
  Reply<v1::AdmitResponse> Admit(const v1::AdmitRequest& request) const;
  Reply<v1::AllowBotResponse> AllowBot(const v1::AllowBotRequest& request) const;
  Reply<v1::ListMembersResponse> ListMembers(const v1::ListMembersRequest& request) const;
  Reply<v1::RevokeResponse> Revoke(const v1::RevokeRequest& request) const;
  Reply<v1::RenameMemberResponse> RenameMember(const v1::RenameMemberRequest& request) const;
  Reply<v1::UnsealResponse> Unseal(const v1::UnsealRequest& request) const;
  Reply<v1::ConfirmMembersResponse> ConfirmMembers(const v1::ConfirmMembersRequest& request) const;

  Reply<v1::SubmitResponse> Submit(const v1::SubmitRequest& request) const;
  Reply<v1::ListFormsResponse> ListForms(const v1::ListFormsRequest& request) const;
  Reply<v1::FillFormResponse> FillForm(const v1::FillFormRequest& request) const;
  Reply<v1::GetViewResponse> GetView(const v1::GetViewRequest& request) const;
  Reply<v1::GetDigestResponse> GetDigest(const v1::GetDigestRequest& request) const;
  Reply<v1::CompareResponse> Compare(const v1::CompareRequest& request) const;

  Reply<v1::GetHeadResponse> GetHead(const v1::GetHeadRequest& request) const;
  Reply<v1::GetEntryResponse> GetEntry(const v1::GetEntryRequest& request) const;
  Reply<v1::ListEntriesResponse> ListEntries(const v1::ListEntriesRequest& request) const;
  Reply<v1::ListHashesResponse> ListHashes(const v1::ListHashesRequest& request) const;
  Reply<AttachedFile> GetAttachment(const v1::GetAttachmentRequest& request) const;
  Reply<v1::WithdrawAttachmentResponse> WithdrawAttachment(
      const v1::WithdrawAttachmentRequest& request) const;
  Reply<v1::FindRequestResponse> FindRequest(const v1::FindRequestRequest& request) const;
  Reply<v1::ListBalancesResponse> ListBalances(const v1::ListBalancesRequest& request) const;
  Reply<v1::GetStatementResponse> GetStatement(const v1::GetStatementRequest& request) const;
  Reply<v1::AuditResponse> Audit(const v1::AuditRequest& request) const;
  Reply<v1::ReportDiceResponse> ReportDice(const v1::ReportDiceRequest& request) const;
  Reply<v1::RotateSeedsResponse> RotateSeeds(const v1::RotateSeedsRequest& request) const;

  // `wake` is called on a writer's thread whenever there may be more to read. It must only
  // schedule work: it may neither block, nor use or destroy the watcher.
  Reply<std::unique_ptr<Watcher>> Watch(const v1::WatchRequest& request,
                                        std::function<void()> wake) const;

  Reply<v1::RewindResponse> Rewind(const v1::RewindRequest& request) const;
  Reply<v1::AmendResponse> Amend(const v1::AmendRequest& request) const;
  Reply<v1::AdjustResponse> Adjust(const v1::AdjustRequest& request) const;

  Reply<v1::OpenDisputeResponse> OpenDispute(const v1::OpenDisputeRequest& request) const;
  Reply<v1::CommentOnDisputeResponse> CommentOnDispute(
      const v1::CommentOnDisputeRequest& request) const;
  Reply<v1::RuleOnDisputeResponse> RuleOnDispute(const v1::RuleOnDisputeRequest& request) const;
  Reply<v1::ListDisputesResponse> ListDisputes(const v1::ListDisputesRequest& request) const;
  Reply<v1::ListCommentsResponse> ListComments(const v1::ListCommentsRequest& request) const;

  // `settings` are those of the request's preset or file, as for Ledger::CreateCampaign.
  Reply<v1::CreateScenarioResponse> CreateScenario(const v1::CreateScenarioRequest& request,
                                                   v1::Settings settings) const;
  Reply<v1::ListScenariosResponse> ListScenarios(const v1::ListScenariosRequest& request) const;
  Reply<v1::ReportScenarioResponse> ReportScenario(const v1::ReportScenarioRequest& request) const;

  // For an archive. With `validate_only` it is empty. Its files must not be read once the Ledger is
  // gone.
  Reply<Archive> ExportArchive(const v1::ExportRequest& request) const;
  // For every other kind of export.
  Reply<VisibleLog> ExportVisibleLog() const;
  Reply<v1::ForkResponse> Fork(const v1::ForkRequest& request) const;

 private:
  friend class Ledger;
  Session(ledger::LedgerCore& core, std::shared_ptr<ledger::Campaign> campaign, std::string member,
          std::string token, std::stop_token stop);

  ledger::LedgerCore* core_;
  std::shared_ptr<ledger::Campaign> campaign_;
  std::string member_;
  std::string token_;
  std::stop_token stop_;
};

class Ledger {
 public:
  // `store` and `rulebook` must outlive it. It reads nothing until a campaign is asked for.
  Ledger(Store& store, const Rulebook& rulebook, LedgerOptions options);
  ~Ledger();

  // For what is kept beside the log, and for backups. It makes no access check.
  Store& store() const;
  // The quota for a log, and the one write that may pass it.
  size_t most_log_bytes() const;
  // The time by which deadlines fall.
  absl::Time Now() const;

  // UNAUTHENTICATED unless `token` is the owner's or a member's and has not been revoked.
  absl::Status CheckToken(const std::string& token) const;
  // The same for a transport, before it reads a request. It also passes an open invitation's token,
  // and a public one.
  absl::Status CheckBearer(const std::string& token) const;

  // As CheckToken, and PERMISSION_DENIED unless it is the owner's. `action` is "create a campaign".
  absl::Status CheckOwner(const std::string& token, const std::string& action) const;

  // The campaign whose share of the server a token's calls use: its own, or the one that its own
  // was made from. Empty for the owner. It loads no campaign, so it passes a token that was
  // revoked.
  absl::StatusOr<std::string> TenantOf(const std::string& token) const;

  // A member's token opens its own campaign, and then `campaign` may be empty. Once `stop` is
  // requested, the session's slow methods may give up with CANCELLED, having changed nothing.
  absl::StatusOr<Session> Open(const std::string& token, const std::string& campaign,
                               std::stop_token stop = {}) const;

  // For reading what may leave the server unasked, which is never a secret, even after closing. It
  // asks for no token, so no transport calls it.
  absl::StatusOr<Session> OpenAsSpectator(const std::string& id) const;

  // Decides a Submit and starts its write, without waiting for the disk or for earlier writes.
  absl::StatusOr<std::unique_ptr<PendingSubmit>> StartSubmit(const std::string& token,
                                                             v1::SubmitRequest request,
                                                             SubmitOptions options) const;

  absl::StatusOr<v1::AskForSeatResponse> AskForSeat(const std::string& token,
                                                    const v1::AskForSeatRequest& request) const;

  absl::StatusOr<v1::ListCampaignsResponse> ListCampaigns(
      const std::string& token, const v1::ListCampaignsRequest& request) const;

  // `settings` are those of the request's preset or file, with a section for every module. The
  // ledger makes the request's changes to them and drops the sections of modules that are off.
  absl::StatusOr<v1::CreateCampaignResponse> CreateCampaign(
      const std::string& token, const v1::CreateCampaignRequest& request,
      v1::Settings settings) const;

  absl::StatusOr<v1::DeleteCampaignResponse> DeleteCampaign(
      const std::string& token, const v1::DeleteCampaignRequest& request) const;

  // Refuses an archive that fails `Verify`. The request's `chunk` is ignored.
  absl::StatusOr<v1::ImportResponse> Import(const std::string& token,
                                            const v1::ImportRequest& request,
                                            const Archive& archive) const;

  // To be called before a backup is sent: play may go on from it, so closing any campaign here must
  // then say whether it has moved. A failure means only that a restart would forget this.
  absl::Status NoteBackup() const;

  // Records that a campaign has just been put back from a backup. That replaces its seeds, and its
  // members' tokens wait for Session::ConfirmMembers. It asks for no token, so no transport calls
  // it.
  absl::Status RecordRestore(const std::string& campaign) const;

  // Brings the snapshots of the loaded campaigns up to date. They are also written now and then in
  // the background.
  void SaveSnapshots() const;

 private:
  std::unique_ptr<ledger::LedgerCore> core_;
};

// Audits an archive with no store and no server: its chain, books, dice, files and replay.
v1::AuditReport Verify(const Archive& archive, const Rulebook& rulebook);

}  // namespace muster
