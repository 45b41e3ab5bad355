#include "store/postgres/postgres_store.h"

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>
#include <vector>

#include "absl/strings/match.h"
#include "base/big_endian.h"
#include "base/bytes_packer.h"
#include "base/status.h"
#include "muster/refusal.h"
#include "store/group_commit.h"
#include "store/postgres/group_insert.h"
#include "store/postgres/pool.h"
#include "store/postgres/pooler.h"
#include "store/postgres/schema.h"
#include "store/validation.h"

namespace muster {
namespace store::postgres {
namespace {

constexpr int kRowsAtOnce = 256;

// From the first column.
template <typename Row>
absl::StatusOr<Row> DetailsIn(const PgRows& rows, int index) {
  Row row;
  if (row.ParseFromString(rows.Bytes(index, 0))) return row;
  return absl::DataLossError("a " + Row::descriptor()->name() + " in PostgreSQL does not parse");
}

// A commit that was given up on keeps its connection to the database until the standby answers.
// More of them would in the end leave no connection for a read.
absl::Status CheckStandbyAnswers(PgConnection& db) {
  ASSIGN_OR_RETURN(const PgRows waiting, db.Query(R"(
      SELECT 1::bigint FROM pg_stat_activity
      WHERE wait_event = 'SyncRep' AND clock_timestamp() - query_start > interval '4 seconds')"));
  if (waiting.size() == 0) return absl::OkStatus();
  return absl::UnavailableError("PostgreSQL is still waiting for its synchronous standby");
}

class PooledStore final : public PostgresStore {
 public:
  explicit PooledStore(const std::string& url) : pool_(url) {}

  absl::Status Prepare() {
    ASSIGN_OR_RETURN(const ConnectionPool::Lease db, pool_.Acquire());
    RETURN_IF_ERROR(CheckSessionsAreKept(*db, pool_.url()));
    return PrepareSchema(*db);
  }

  absl::Status Append(const Write& write) override {
    // Reading a file may take a second connection, so enough such writes would wait for each other.
    std::unique_lock one_at_a_time(copying_, std::defer_lock);
    if (!write.files.empty()) one_at_a_time.lock();
    ASSIGN_OR_RETURN(const ConnectionPool::Lease db, pool_.Acquire());
    if (commit_failed_) RETURN_IF_ERROR(CheckStandbyAnswers(*db));
    RETURN_IF_ERROR(db->Run("BEGIN"));
    RETURN_IF_ERROR(InsertWrite(*db, write));
    absl::Status committed = db->Run("COMMIT");
    commit_failed_ = !committed.ok();
    return committed;
  }

  void StartAppend(const Write& write, std::function<void(absl::Status)> done) override {
    if (!CanJoinGroup(write)) return done(Append(write));
    group_commit_.Start(write, std::move(done));
  }

  absl::StatusOr<v1::CampaignRow> ReadCampaign(const std::string& id) override {
    ASSIGN_OR_RETURN(const PgRows rows,
                     Query("SELECT details FROM muster.campaigns WHERE id = $1", {id}));
    if (rows.size() == 0) return NoSuchCampaign(id);
    return DetailsIn<v1::CampaignRow>(rows, 0);
  }

  absl::StatusOr<v1::TokenRow> ReadToken(const std::string& token_hash) override {
    ASSIGN_OR_RETURN(const PgRows rows, Query(R"(
        SELECT details FROM muster.tokens WHERE hash = $1
        UNION ALL SELECT details FROM muster.owner WHERE hash = $1)",
                                              {token_hash}));
    if (rows.size() == 0) return NoSuchToken();
    return DetailsIn<v1::TokenRow>(rows, 0);
  }

  absl::StatusOr<std::string> ReadBlob(const std::string& campaign, BlobKind kind,
                                       const std::string& sha256) override {
    ASSIGN_OR_RETURN(
        const PgRows rows,
        Query("SELECT content FROM muster.blobs WHERE campaign = $1 AND kind = $2 AND sha256 = $3",
              {campaign, ColumnFor(kind), sha256}));
    if (rows.size() == 0) return NoSuchBlob(campaign, kind);
    return rows.Bytes(0, 0);
  }

  absl::StatusOr<std::vector<v1::CampaignRow>> ListCampaigns(const std::string& after,
                                                             int limit) override {
    ASSIGN_OR_RETURN(
        const PgRows rows,
        Query("SELECT details FROM muster.campaigns WHERE id > $1 ORDER BY id LIMIT $2",
              {after, ToBigEndian(std::max(limit, 0))}));
    std::vector<v1::CampaignRow> campaigns(rows.size());
    for (int i = 0; i < rows.size(); ++i) {
      ASSIGN_OR_RETURN(campaigns[i], DetailsIn<v1::CampaignRow>(rows, i));
    }
    return campaigns;
  }

  absl::StatusOr<StoredDocument> ReadDrafts(const std::string& campaign) override {
    ASSIGN_OR_RETURN(
        const PgRows rows,
        Query("SELECT drafts_revision, drafts FROM muster.campaigns WHERE id = $1", {campaign}));
    return rows.size() == 0 ? StoredDocument()
                            : StoredDocument{rows.Number(0, 0), rows.Bytes(0, 1)};
  }

  absl::StatusOr<StoredDocument> ReadNotifications(const std::string& campaign) override {
    ASSIGN_OR_RETURN(const PgRows rows,
                     Query("SELECT revision, content FROM muster.notifications WHERE campaign = $1",
                           {campaign}));
    return rows.size() == 0 ? StoredDocument()
                            : StoredDocument{rows.Number(0, 0), rows.Bytes(0, 1)};
  }

  absl::Status WriteNotifications(const std::string& campaign,
                                  const StoredDocument& next) override {
    ASSIGN_OR_RETURN(const ConnectionPool::Lease db, pool_.Acquire());
    if (commit_failed_) RETURN_IF_ERROR(CheckStandbyAnswers(*db));
    absl::Status written = ReplaceNotifications(*db, campaign, next);
    if (absl::IsUnavailable(written)) commit_failed_ = true;
    return written;
  }

  absl::StatusOr<std::map<std::string, int64_t>> ListNotifications() override {
    ASSIGN_OR_RETURN(const PgRows rows,
                     Query("SELECT campaign, revision FROM muster.notifications", {}));
    std::map<std::string, int64_t> revisions;
    for (int i = 0; i < rows.size(); ++i) revisions[rows.Bytes(i, 0)] = rows.Number(i, 1);
    return revisions;
  }

  absl::StatusOr<int64_t> ReadHead(const std::string& campaign) override {
    ASSIGN_OR_RETURN(const auto tips, ReadTips({campaign}));
    if (tips.empty() || tips.begin()->second.number == 0) return NoSuchCampaign(campaign);
    return tips.begin()->second.number;
  }

  // Only a short page ends it, and that ends where some write did, so no request is read in part.
  absl::Status ReadEntries(const std::string& campaign, int64_t after,
                           const std::function<absl::Status(StoredEntry)>& visit) override {
    BytesPacker packer;
    for (after = std::max<int64_t>(after, 0);;) {
      ASSIGN_OR_RETURN(const PgRows rows,
                       Query(R"(
          SELECT number, content, hash FROM muster.entries
          WHERE campaign = $1 AND number > $2 ORDER BY number LIMIT $3)",
                             {campaign, ToBigEndian(after), ToBigEndian(kRowsAtOnce)}));
      for (int i = 0; i < rows.size(); ++i) {
        after = rows.Number(i, 0);
        RETURN_IF_ERROR(visit(
            {.number = after, .bytes = packer.Copy(rows.Bytes(i, 1)), .hash = rows.Bytes(i, 2)}));
      }
      if (rows.size() < kRowsAtOnce) return absl::OkStatus();
    }
  }

  absl::Status ReadTokens(const std::function<absl::Status(const v1::TokenRow&)>& visit) override {
    for (std::string after;;) {
      ASSIGN_OR_RETURN(
          const PgRows rows,
          Query("SELECT details, hash FROM muster.tokens WHERE hash > $1 ORDER BY hash LIMIT $2",
                {after, ToBigEndian(kRowsAtOnce)}));
      for (int i = 0; i < rows.size(); ++i) {
        after = rows.Bytes(i, 1);
        ASSIGN_OR_RETURN(const auto row, DetailsIn<v1::TokenRow>(rows, i));
        RETURN_IF_ERROR(visit(row));
      }
      if (rows.size() < kRowsAtOnce) return absl::OkStatus();
    }
  }

  absl::Status NoteBackup() override {
    return Query("UPDATE muster.format SET backed_up = 1", {}).status();
  }

  absl::StatusOr<bool> WasBackedUp() override {
    ASSIGN_OR_RETURN(const PgRows notes,
                     Query("SELECT FROM muster.format WHERE backed_up = 1", {}));
    return notes.size() > 0;
  }

  bool IsShared() const override { return true; }

  absl::StatusOr<std::map<std::string, Tip>> ReadTips(
      const std::vector<std::string>& campaigns) override {
    ASSIGN_OR_RETURN(const ConnectionPool::Lease db, pool_.Acquire());
    return SelectTips(*db, campaigns);
  }

  absl::StatusOr<bool> HasOwner() override {
    ASSIGN_OR_RETURN(const PgRows owners, Query("SELECT FROM muster.owner", {}));
    return owners.size() > 0;
  }

  absl::Status EnsureOwner(absl::FunctionRef<absl::StatusOr<std::string>()> token) override {
    ASSIGN_OR_RETURN(const ConnectionPool::Lease db, pool_.Acquire());
    RETURN_IF_ERROR(BeginExclusive(*db));
    ASSIGN_OR_RETURN(const PgRows owners, db->Query("SELECT FROM muster.owner"));
    if (owners.size() > 0) return absl::OkStatus();
    ASSIGN_OR_RETURN(const std::string made, token());
    RETURN_IF_ERROR(SetOwner(*db, made));
    return db->Run("COMMIT");
  }

  absl::Status ReplaceOwner(const std::string& token) override {
    ASSIGN_OR_RETURN(const ConnectionPool::Lease db, pool_.Acquire());
    RETURN_IF_ERROR(BeginExclusive(*db));
    RETURN_IF_ERROR(SetOwner(*db, token));
    return db->Run("COMMIT");
  }

  absl::Status Fill(absl::FunctionRef<absl::StatusOr<std::string>(Add)> source) override {
    ASSIGN_OR_RETURN(const ConnectionPool::Lease db, pool_.Acquire());
    RETURN_IF_ERROR(BeginExclusive(*db));
    RETURN_IF_ERROR(db->Run("SET LOCAL idle_in_transaction_session_timeout = '10min'"));
    RETURN_IF_ERROR(db->Run("LOCK muster.campaigns IN EXCLUSIVE MODE"));
    ASSIGN_OR_RETURN(const PgRows campaigns, db->Query("SELECT FROM muster.campaigns LIMIT 1"));
    if (campaigns.size() > 0) {
      return Refuse("DATABASE_IN_USE", "the database already has campaigns").Try("a new database");
    }
    const auto add = [&](const Write& write) { return InsertWrite(*db, write); };
    ASSIGN_OR_RETURN(const std::string owner_token, source(add));
    RETURN_IF_ERROR(SetOwner(*db, owner_token));
    return db->Run("COMMIT");
  }

 private:
  absl::StatusOr<PgRows> Query(const char* sql, std::initializer_list<absl::string_view> values) {
    ASSIGN_OR_RETURN(const ConnectionPool::Lease db, pool_.Acquire());
    return db->Query(sql, values);
  }

  absl::Status AppendGroup(std::vector<GroupCommit::Job>& jobs) {
    ASSIGN_OR_RETURN(const ConnectionPool::Lease db, pool_.Acquire());
    if (commit_failed_) RETURN_IF_ERROR(CheckStandbyAnswers(*db));
    absl::Status committed = InsertGroup(*db, jobs);
    commit_failed_ = !committed.ok();
    return committed;
  }

  ConnectionPool pool_;
  std::mutex copying_;
  std::atomic<bool> commit_failed_ = false;  // The latest.
  GroupCommit group_commit_{[this](std::vector<GroupCommit::Job>& jobs) {
    const absl::Status committed = AppendGroup(jobs);
    if (committed.ok()) return;
    for (GroupCommit::Job& job : jobs) job.outcome = committed;
  }};
};

}  // namespace
}  // namespace store::postgres

absl::StatusOr<std::unique_ptr<PostgresStore>> OpenPostgresStore(const std::string& url) {
  RETURN_IF_ERROR(store::postgres::CheckUrl(url));
  auto opened = std::make_unique<store::postgres::PooledStore>(url);
  const absl::Status prepared = opened->Prepare();
  if (absl::IsUnavailable(prepared) && absl::StrContains(prepared.message(), "certificate")) {
    return Refusal(prepared).TryTyping(
        "sslrootcert=FILE in --store, with the authority that signed the database's certificate");
  }
  if (absl::IsUnavailable(prepared)) {
    return Refusal(prepared).TryTyping(
        "checking that PostgreSQL is running, and that the user in --store owns the database");
  }
  RETURN_IF_ERROR(prepared);
  return opened;
}

}  // namespace muster
