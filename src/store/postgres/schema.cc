#include "store/postgres/schema.h"

#include <array>
#include <optional>
#include <vector>

#include "base/big_endian.h"
#include "base/status.h"
#include "crypto/crypto.h"
#include "muster/refusal.h"
#include "store/validation.h"

namespace muster::store::postgres {
namespace {

constexpr int64_t kSchemaVersion = 2;

// Format 1, from which a new database is upgraded like any other. Ids are bytea so that they sort
// as in every other store, whatever the database's locale.
constexpr std::array kTables = {
    "CREATE SCHEMA IF NOT EXISTS muster",
    "CREATE TABLE muster.format (version bigint PRIMARY KEY)",
    "INSERT INTO muster.format VALUES (1)",
    R"(CREATE TABLE muster.campaigns (
         id bytea PRIMARY KEY, details bytea NOT NULL,
         head bigint NOT NULL, fingerprint bytea NOT NULL))",
    R"(CREATE TABLE muster.entries (
         campaign bytea, number bigint, hash bytea NOT NULL, content bytea NOT NULL,
         PRIMARY KEY (campaign, number)))",
    R"(CREATE TABLE muster.blobs (
         campaign bytea, kind bytea, sha256 bytea, content bytea NOT NULL,
         PRIMARY KEY (campaign, kind, sha256)))",
    "CREATE TABLE muster.tokens (hash bytea PRIMARY KEY, details bytea NOT NULL)",
    "CREATE TABLE muster.owner (hash bytea PRIMARY KEY, details bytea NOT NULL)",
};

// A server checks the format only as it starts. One of format 1 that is still running reads `head`
// for every request, so the new name stops it before it can misread anything.
constexpr std::array kToFormat2 = {
    "ALTER TABLE muster.campaigns RENAME head TO last_entry",
    R"(ALTER TABLE muster.campaigns
         ADD drafts_revision bigint NOT NULL DEFAULT 0, ADD drafts bytea NOT NULL DEFAULT '')",
    "ALTER TABLE muster.format ADD backed_up bigint NOT NULL DEFAULT 0",
    "UPDATE muster.format SET version = 2",
};

constexpr char kNotificationsTable[] = R"(CREATE TABLE IF NOT EXISTS muster.notifications (
    campaign bytea PRIMARY KEY, revision bigint NOT NULL, content bytea NOT NULL))";

// Gives no row unless `write` follows what is stored. An empty value sets no condition.
absl::StatusOr<PgRows> WriteCampaignRow(PgConnection& db, const Write& write) {
  const bool logs = !write.entries.empty();
  const std::string entries = ToBigEndian(std::ssize(write.entries));
  const std::string fingerprint = logs ? write.entries.back().hash : "";
  const std::string revisions = ToBigEndian(write.drafts.has_value() ? 1 : 0);
  const std::string drafts = write.drafts.value_or("");
  if (write.create.has_value()) {
    return db.Query(R"(INSERT INTO muster.campaigns VALUES ($1, $2, $3, $4, $5, $6)
                       ON CONFLICT DO NOTHING RETURNING id)",
                    {write.campaign, write.create->SerializeAsString(), entries, fingerprint,
                     revisions, drafts});
  }
  const std::string head = logs ? ToBigEndian(write.entries.front().number - 1) : "";
  const std::string revision =
      write.drafts_revision.has_value() ? ToBigEndian(*write.drafts_revision) : "";
  return db.Query(
      R"(UPDATE muster.campaigns
         SET last_entry = last_entry + $2::bigint,
             fingerprint = CASE WHEN $2::bigint > 0 THEN $3::bytea ELSE fingerprint END,
             drafts_revision = drafts_revision + $4::bigint,
             drafts = CASE WHEN $4::bigint > 0 THEN $5::bytea ELSE drafts END,
             details = COALESCE(NULLIF($9::bytea, ''), details)
         WHERE id = $1 AND last_entry > 0 AND $6::bytea IN ('', int8send(last_entry))
           AND $7::bytea IN ('', fingerprint) AND $8::bytea IN ('', int8send(drafts_revision))
         RETURNING id)",
      {write.campaign, entries, fingerprint, revisions, drafts, head, write.follows, revision,
       write.row.has_value() ? write.row->SerializeAsString() : ""});
}

// Takes the campaign's row until the transaction ends. A rival waits for it, and then finds that
// the tip has moved.
absl::Status MoveTip(PgConnection& db, const Write& write) {
  if (!write.create.has_value() || CheckWrite(write, std::nullopt).ok()) {
    ASSIGN_OR_RETURN(const PgRows moved, WriteCampaignRow(db, write));
    if (moved.size() == 1) return absl::OkStatus();
  }
  ASSIGN_OR_RETURN(const auto tips, SelectTips(db, {write.campaign}));
  RETURN_IF_ERROR(
      CheckWrite(write, tips.empty() ? std::nullopt : std::optional(tips.begin()->second)));
  return absl::AbortedError("the campaign changed while the write was being made");
}

absl::Status InsertEntries(PgConnection& db, const Write& write) {
  constexpr size_t kBytesAtOnce = size_t{4} << 20;
  for (auto next = write.entries.begin(); next != write.entries.end();) {
    const std::string before = ToBigEndian(next->number - 1);
    std::vector<absl::string_view> hashes;
    std::vector<absl::string_view> contents;
    for (size_t bytes = 0; next != write.entries.end() && bytes < kBytesAtOnce; ++next) {
      hashes.emplace_back(next->hash);
      contents.push_back(next->bytes.view());
      bytes += next->bytes.size();
    }
    RETURN_IF_ERROR(db.Run(R"(
        INSERT INTO muster.entries SELECT $1::bytea, $2::bigint + place, hash, content
        FROM unnest($3::bytea[], $4::bytea[]) WITH ORDINALITY AS given (hash, content, place))",
                           {write.campaign, before, ArrayOf(hashes), ArrayOf(contents)}));
  }
  return absl::OkStatus();
}

// The row stays, with its last entry at 0.
absl::Status DeleteCampaign(PgConnection& db, const Write& write) {
  ASSIGN_OR_RETURN(const PgRows replaced,
                   db.Query(R"(
      INSERT INTO muster.campaigns AS old VALUES ($1, $2, 0, '', 0, '')
      ON CONFLICT (id) DO UPDATE
      SET details = $2, last_entry = 0, fingerprint = '', drafts_revision = 0, drafts = ''
      WHERE $3::bytea IN ('', old.fingerprint) RETURNING id)",
                            {write.campaign, write.create->SerializeAsString(), write.follows}));
  if (replaced.size() == 0) return absl::AbortedError("the campaign changed before it was deleted");
  RETURN_IF_ERROR(db.Run("DELETE FROM muster.entries WHERE campaign = $1", {write.campaign}));
  RETURN_IF_ERROR(db.Run("DELETE FROM muster.notifications WHERE campaign = $1", {write.campaign}));
  return db.Run("DELETE FROM muster.blobs WHERE campaign = $1", {write.campaign});
}

absl::Status InsertBlob(PgConnection& db, const std::string& campaign, const Blob& blob) {
  return db.Run("INSERT INTO muster.blobs VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING",
                {campaign, ColumnFor(blob.kind), blob.sha256, blob.content});
}

}  // namespace

absl::Status BeginExclusive(PgConnection& db) {
  constexpr int64_t kLock = 0x6D7573746572;  // "muster"
  RETURN_IF_ERROR(db.Run("BEGIN"));
  return db.Run("SELECT pg_advisory_xact_lock($1::bigint)", {ToBigEndian(kLock)});
}

absl::Status PrepareSchema(PgConnection& db) {
  ASSIGN_OR_RETURN(const PgRows unsafe, db.Query("SELECT WHERE current_setting('fsync') = 'off'"));
  if (unsafe.size() > 0) {
    return Refuse("NOT_DURABLE", "PostgreSQL has fsync off, so a power cut could lose entries")
        .Try("fsync = on, in postgresql.conf");
  }
  RETURN_IF_ERROR(BeginExclusive(db));
  ASSIGN_OR_RETURN(
      const PgRows made,
      db.Query("SELECT FROM pg_tables WHERE schemaname = 'muster' AND tablename = 'format'"));
  if (made.size() == 0) {
    for (const char* table : kTables) RETURN_IF_ERROR(db.Run(table));
  }
  ASSIGN_OR_RETURN(const PgRows format, db.Query("SELECT max(version) FROM muster.format"));
  const int64_t version = format.Number(0, 0);
  if (version == 0) {
    return Refusal(absl::StatusCode::kDataLoss, "STORE_DAMAGED",
                   "the database has been emptied or damaged: muster.format has no row")
        .TryTyping("musterd restore BACKUPS --data DIR --store URL, with a new database");
  }
  if (version > kSchemaVersion) {
    return Refuse("NEWER_FORMAT", "the database is in format ", version,
                  ", and this release reads up to format ", kSchemaVersion)
        .TryTyping("a newer musterd");
  }
  if (version == 1) {
    for (const char* step : kToFormat2) RETURN_IF_ERROR(db.Run(step));
  }
  RETURN_IF_ERROR(db.Run(kNotificationsTable));
  return db.Run("COMMIT");
}

absl::StatusOr<std::map<std::string, Tip>> SelectTips(PgConnection& db,
                                                      const std::vector<std::string>& campaigns) {
  const std::vector<absl::string_view> ids(campaigns.begin(), campaigns.end());
  ASSIGN_OR_RETURN(const PgRows rows, db.Query(R"(
      SELECT id, last_entry, fingerprint, drafts_revision FROM muster.campaigns
      WHERE id = ANY($1))",
                                               {ArrayOf(ids)}));
  std::map<std::string, Tip> tips;
  for (int i = 0; i < rows.size(); ++i) {
    tips[rows.Bytes(i, 0)] = {rows.Number(i, 1), rows.Bytes(i, 2), rows.Number(i, 3)};
  }
  return tips;
}

absl::Status InsertWrite(PgConnection& db, const Write& write) {
  RETURN_IF_ERROR(CheckShape(write));
  if (write.deletes()) return DeleteCampaign(db, write);
  RETURN_IF_ERROR(MoveTip(db, write));
  RETURN_IF_ERROR(InsertEntries(db, write));
  for (const Blob& blob : write.blobs) RETURN_IF_ERROR(InsertBlob(db, write.campaign, blob));
  for (const LazyFile& file : write.files) {
    ASSIGN_OR_RETURN(std::string content, file.read());
    RETURN_IF_ERROR(
        InsertBlob(db, write.campaign, {BlobKind::kAttachment, file.sha256, std::move(content)}));
  }
  for (const std::string& sha256 : write.erased) {
    RETURN_IF_ERROR(
        db.Run("DELETE FROM muster.blobs WHERE campaign = $1 AND kind = $2 AND sha256 = $3",
               {write.campaign, ColumnFor(BlobKind::kAttachment), sha256}));
  }
  for (const v1::TokenRow& token : write.tokens) {
    RETURN_IF_ERROR(db.Run(R"(INSERT INTO muster.tokens VALUES ($1, $2)
                              ON CONFLICT (hash) DO UPDATE SET details = excluded.details)",
                           {token.token_hash(), token.SerializeAsString()}));
  }
  if (!write.notifications.has_value()) return absl::OkStatus();
  return ReplaceNotifications(db, write.campaign, {1, *write.notifications});
}

// Only the first revision is an insert. It locks the campaign's row, so that none follows a
// deletion.
absl::Status ReplaceNotifications(PgConnection& db, const std::string& campaign,
                                  const StoredDocument& next) {
  constexpr char kFirst[] = R"(
      INSERT INTO muster.notifications
      SELECT id, $2::bigint, $3::bytea FROM muster.campaigns WHERE id = $1 AND last_entry > 0 FOR SHARE
      ON CONFLICT DO NOTHING RETURNING revision)";
  constexpr char kLater[] = R"(
      UPDATE muster.notifications SET revision = $2::bigint, content = $3
      WHERE campaign = $1 AND revision = $2::bigint - 1 RETURNING revision)";
  ASSIGN_OR_RETURN(const PgRows written,
                   db.Query(next.revision == 1 ? kFirst : kLater,
                            {campaign, ToBigEndian(next.revision), next.bytes}));
  return written.size() == 1 ? absl::OkStatus() : NotificationsChanged();
}

absl::Status SetOwner(PgConnection& db, const std::string& token) {
  v1::TokenRow row;
  row.set_token_hash(Sha256(token));
  row.set_member("owner");
  RETURN_IF_ERROR(db.Run("DELETE FROM muster.owner"));
  return db.Run("INSERT INTO muster.owner VALUES ($1, $2)",
                {row.token_hash(), row.SerializeAsString()});
}

absl::string_view ColumnFor(BlobKind kind) {
  return kind == BlobKind::kSeed ? "seed" : "attachment";
}

}  // namespace muster::store::postgres
