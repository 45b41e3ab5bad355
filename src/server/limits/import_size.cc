#include "server/limits/import_size.h"

#include <algorithm>
#include <utility>

#include "base/status.h"
#include "formats/archive.h"
#include "muster/limits.h"
#include "muster/refusal.h"
#include "muster/store/v1/drafts.pb.h"
#include "muster/v1/entry.pb.h"
#include "server/limits/out_of_memory.h"
#include "server/limits/request_limits.h"
#include "server/limits/request_size.h"
#include "text/english.h"

namespace muster::server {
namespace {

// A limit that is `standard` under the standard quota, and more under a higher one.
size_t GrownWithQuota(size_t standard, size_t most_log_bytes) {
  constexpr size_t kStandardMebibytes = (limits::kLogBytes + limits::kWriteBytes) >> 20;
  return std::max(standard, standard * (most_log_bytes >> 20) / kStandardMebibytes);
}

absl::Status CheckValues(const Archive& archive, int64_t most) {
  const auto too_many = [&](absl::string_view where) {
    return Invalid("BAD_ARCHIVE", "in the archive, ", where, " must be damaged or have more than ",
                   Grouped(most), " values")
        .TryTyping("musterd verify ARCHIVE, and if that passes a higher musterd --log-quota");
  };
  for (size_t i = 0; i < archive.entries.size(); ++i) {
    if (!IsSafeToParse(*v1::Entry::descriptor(), archive.entries[i].view(), most)) {
      return too_many(absl::StrCat("#", i + 1));
    }
  }
  const bool safe = IsSafeToParse(*store::v1::Drafts::descriptor(), archive.drafts, most);
  return safe ? absl::OkStatus() : too_many("the drafts");
}

}  // namespace

absl::StatusOr<Archive> ReadArchiveToImport(std::shared_ptr<std::istream> file,
                                            size_t most_log_bytes) {
  const ArchiveLimits most{most_log_bytes,
                           GrownWithQuota(limits::kImportedEntryBytes, most_log_bytes)};
  ASSIGN_OR_RETURN(Archive archive, ReadArchive(std::move(file), most));
  // The log is in memory already. It is yet to be replayed, and then written a part at a time.
  size_t log_bytes = 0;
  for (const SharedBytes& entry : archive.entries) log_bytes += entry.size();
  RETURN_IF_ERROR(CheckFreeMemory(limits::kRequestMemoryBytes + log_bytes));
  RETURN_IF_ERROR(CheckValues(
      archive, static_cast<int64_t>(GrownWithQuota(limits::kImportedEntryValues, most_log_bytes))));
  return archive;
}

}  // namespace muster::server
