#include "store/postgres/group_insert.h"

#include <string>

#include "absl/container/flat_hash_map.h"
#include "base/status.h"
#include "store/postgres/schema.h"
#include "store/validation.h"

namespace muster::store::postgres {
namespace {

constexpr char kInsertGroup[] = R"(
  WITH free AS (SELECT id FROM muster.campaigns WHERE id = ANY($1) FOR UPDATE SKIP LOCKED),
  moved AS (
    UPDATE muster.campaigns AS old
    SET last_entry = last_entry + new.entries, fingerprint = new.fingerprint,
        drafts_revision = drafts_revision + new.revisions,
        drafts = CASE WHEN new.revisions > 0 THEN new.drafts ELSE old.drafts END
    FROM unnest($1::bytea[], $2::bytea[], $3::bigint[], $4::bigint[], $5::bigint[], $6::bytea[],
                $7::bigint[], $8::bytea[])
         AS new (id, follows, head, revision, entries, fingerprint, revisions, drafts)
    WHERE old.id = new.id AND old.id IN (SELECT id FROM free) AND old.fingerprint = new.follows
      AND (new.entries = 0 OR old.last_entry = new.head) AND old.drafts_revision = new.revision
    RETURNING old.id),
  entries AS (
    INSERT INTO muster.entries
    SELECT * FROM unnest($9::bytea[], $10::bigint[], $11::bytea[], $12::bytea[]) AS new (id)
    WHERE id IN (SELECT id FROM moved)),
  blobs AS (
    INSERT INTO muster.blobs
    SELECT * FROM unnest($13::bytea[], $14::bytea[], $15::bytea[], $16::bytea[]) AS new (id)
    WHERE id IN (SELECT id FROM moved) ON CONFLICT DO NOTHING)
  SELECT id FROM moved)";

using ByteColumn = std::vector<absl::string_view>;
using NumberColumn = std::vector<int64_t>;

// The parameters of that statement, in order.
class GroupColumns {
 public:
  void Add(const Write& write) {
    const bool logs = !write.entries.empty();
    ids_.emplace_back(write.campaign);
    follows_.emplace_back(write.follows);
    heads_.push_back(logs ? write.entries.front().number - 1 : 0);
    revisions_before_.push_back(write.drafts_revision.value_or(0));
    entry_counts_.push_back(std::ssize(write.entries));
    fingerprints_.emplace_back(logs ? write.entries.back().hash : write.follows);
    revisions_added_.push_back(write.drafts.has_value() ? 1 : 0);
    drafts_.push_back(write.drafts.has_value() ? *write.drafts : absl::string_view());
    for (const StoredEntry& entry : write.entries) {
      entry_ids_.emplace_back(write.campaign);
      entry_numbers_.push_back(entry.number);
      entry_hashes_.emplace_back(entry.hash);
      entry_contents_.push_back(entry.bytes.view());
    }
    for (const Blob& blob : write.blobs) {
      blob_ids_.emplace_back(write.campaign);
      blob_kinds_.push_back(ColumnFor(blob.kind));
      blob_hashes_.emplace_back(blob.sha256);
      blob_contents_.emplace_back(blob.content);
    }
  }

  absl::StatusOr<PgRows> Insert(PgConnection& db) const {
    return db.QueryPrepared(
        "insert_group", kInsertGroup,
        {ArrayOf(ids_), ArrayOf(follows_), ArrayOf(heads_), ArrayOf(revisions_before_),
         ArrayOf(entry_counts_), ArrayOf(fingerprints_), ArrayOf(revisions_added_),
         ArrayOf(drafts_), ArrayOf(entry_ids_), ArrayOf(entry_numbers_), ArrayOf(entry_hashes_),
         ArrayOf(entry_contents_), ArrayOf(blob_ids_), ArrayOf(blob_kinds_), ArrayOf(blob_hashes_),
         ArrayOf(blob_contents_)});
  }

 private:
  ByteColumn ids_, follows_, fingerprints_, drafts_;
  NumberColumn heads_, revisions_before_, entry_counts_, revisions_added_;
  ByteColumn entry_ids_, entry_hashes_, entry_contents_;
  NumberColumn entry_numbers_;
  ByteColumn blob_ids_, blob_kinds_, blob_hashes_, blob_contents_;
};

}  // namespace

bool CanJoinGroup(const Write& write) {
  return !write.create.has_value() && !write.row.has_value() && write.tokens.empty() &&
         write.erased.empty() && !write.follows.empty() && write.drafts_revision.has_value() &&
         CheckShape(write).ok();
}

absl::Status InsertGroup(PgConnection& db, std::vector<GroupCommit::Job>& jobs) {
  GroupColumns columns;
  absl::flat_hash_map<std::string, GroupCommit::Job*> first_for;  // Only one can follow a tip.
  for (GroupCommit::Job& job : jobs) {
    job.outcome = absl::AbortedError("another write to the campaign came first");
    if (first_for.emplace(job.write->campaign, &job).second) columns.Add(*job.write);
  }
  ASSIGN_OR_RETURN(const PgRows moved, columns.Insert(db));
  for (int i = 0; i < moved.size(); ++i)
    first_for.at(moved.Bytes(i, 0))->outcome = absl::OkStatus();
  return absl::OkStatus();
}

}  // namespace muster::store::postgres
