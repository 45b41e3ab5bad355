#include "store/postgres/schema.h"

#include <array>
#include <optional>
#include <vector>

#include "base/big_endian.h"
#include "base/crypto.h"
#include "base/status.h"
#include "muster/refusal.h"
#include "store/contract.h"

namespace muster::store::postgres {
namespace {

constexpr int64_t kSchemaVersion = 1;

// Ids are bytea so that they sort as in every other store, whatever the database's locale.
constexpr std::array kTables = {
    "CREATE SCHEMA IF NOT EXISTS muster",
    "CREATE TABLE muster.format (version bigint PRIMARY KEY)",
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

// Takes the campaign's row until the transaction ends. A rival waits for it, and then finds that
// the head has moved.
absl::Status MoveHead(Connection& db, const Write& write) {
  const std::string head = ToBigEndian(write.entries.back().number);
  const std::string& fingerprint = write.entries.back().hash;
  const int64_t first = write.entries.front().number;
  if (write.create.has_value() ? first == 1 : first > 1) {
    ASSIGN_OR_RETURN(
        const Rows moved,
        write.create.has_value()
            ? db.Query(R"(INSERT INTO muster.campaigns VALUES ($1, $2, $3, $4)
                          ON CONFLICT DO NOTHING RETURNING head)",
                       {write.campaign, write.create->SerializeAsString(), head, fingerprint})
            : db.Query(R"(UPDATE muster.campaigns SET head = $2, fingerprint = $3
                          WHERE id = $1 AND head = $4 AND $5::bytea IN ('', fingerprint)
                          RETURNING head)",
                       {write.campaign, head, fingerprint, ToBigEndian(first - 1), write.follows}));
    if (moved.size() == 1) return absl::OkStatus();
  }
  ASSIGN_OR_RETURN(const Rows found,
                   db.Query("SELECT head FROM muster.campaigns WHERE id = $1", {write.campaign}));
  RETURN_IF_ERROR(
      CheckWrite(write, found.size() == 0 ? std::nullopt : std::optional(found.Number(0, 0))));
  return absl::AbortedError("the head is not the entry that the write follows");
}

absl::Status InsertEntries(Connection& db, const Write& write) {
  constexpr size_t kBytesAtOnce = size_t{4} << 20;
  for (auto next = write.entries.begin(); next != write.entries.end();) {
    const std::string before = ToBigEndian(next->number - 1);
    std::vector<absl::string_view> hashes;
    std::vector<absl::string_view> contents;
    for (size_t bytes = 0; next != write.entries.end() && bytes < kBytesAtOnce; ++next) {
      hashes.emplace_back(next->hash);
      contents.emplace_back(next->bytes);
      bytes += next->bytes.size();
    }
    RETURN_IF_ERROR(db.Run(R"(
        INSERT INTO muster.entries SELECT $1::bytea, $2::bigint + place, hash, content
        FROM unnest($3::bytea[], $4::bytea[]) WITH ORDINALITY AS given (hash, content, place))",
                           {write.campaign, before, ArrayOf(hashes), ArrayOf(contents)}));
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status BeginAlone(Connection& db) {
  constexpr int64_t kLock = 0x6D7573746572;  // "muster"
  RETURN_IF_ERROR(db.Run("BEGIN"));
  return db.Run("SELECT pg_advisory_xact_lock($1::bigint)", {ToBigEndian(kLock)});
}

absl::Status PrepareSchema(Connection& db) {
  ASSIGN_OR_RETURN(const Rows unsafe, db.Query("SELECT WHERE current_setting('fsync') = 'off'"));
  if (unsafe.size() > 0) {
    return Refuse("NOT_DURABLE", "PostgreSQL has fsync off, so a power cut could lose entries")
        .Try("fsync = on, in postgresql.conf");
  }
  RETURN_IF_ERROR(BeginAlone(db));
  ASSIGN_OR_RETURN(
      const Rows made,
      db.Query("SELECT FROM pg_tables WHERE schemaname = 'muster' AND tablename = 'format'"));
  if (made.size() == 0) {
    for (const char* table : kTables) RETURN_IF_ERROR(db.Run(table));
    RETURN_IF_ERROR(db.Run("INSERT INTO muster.format VALUES ($1)", {ToBigEndian(kSchemaVersion)}));
  }
  ASSIGN_OR_RETURN(const Rows format, db.Query("SELECT max(version) FROM muster.format"));
  if (const int64_t version = format.Number(0, 0); version != kSchemaVersion) {
    return Refuse("NEWER_FORMAT", "the database is in format ", version,
                  ", and this release reads format ", kSchemaVersion)
        .Try("a newer musterd");
  }
  return db.Run("COMMIT");
}

absl::Status InsertWrite(Connection& db, const Write& write) {
  RETURN_IF_ERROR(CheckShape(write));
  RETURN_IF_ERROR(MoveHead(db, write));
  RETURN_IF_ERROR(InsertEntries(db, write));
  for (const Blob& blob : write.blobs) {
    RETURN_IF_ERROR(
        db.Run("INSERT INTO muster.blobs VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING",
               {write.campaign, ColumnFor(blob.kind), blob.sha256, blob.content}));
  }
  for (const v1::TokenRow& token : write.tokens) {
    RETURN_IF_ERROR(db.Run(R"(INSERT INTO muster.tokens VALUES ($1, $2)
                              ON CONFLICT (hash) DO UPDATE SET details = excluded.details)",
                           {token.token_hash(), token.SerializeAsString()}));
  }
  return absl::OkStatus();
}

absl::Status SetOwner(Connection& db, const std::string& token) {
  v1::TokenRow row;
  row.set_token_hash(Sha256(token));
  row.set_member("owner");
  RETURN_IF_ERROR(db.Run("DELETE FROM muster.owner"));
  return db.Run("INSERT INTO muster.owner VALUES ($1, $2)",
                {row.token_hash(), row.SerializeAsString()});
}

std::string ColumnFor(BlobKind kind) { return kind == BlobKind::kSeed ? "seed" : "attachment"; }

}  // namespace muster::store::postgres
