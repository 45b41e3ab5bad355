#include <zip.h>

#include <array>
#include <memory>

#include "absl/strings/match.h"
#include "formats/rosters/battlescribe.h"
#include "muster/refusal.h"

namespace muster {
namespace {

Refusal DamagedArchive() {
  return Invalid("BAD_FILE", "the archive is damaged or locked").Try("exporting it again");
}

absl::StatusOr<zip_int64_t> FindRoster(zip_t* archive) {
  std::vector<zip_int64_t> rosters;
  for (zip_int64_t i = 0; i < zip_get_num_entries(archive, 0); ++i) {
    const char* name = zip_get_name(archive, i, 0);
    if (name != nullptr && absl::EndsWithIgnoreCase(name, ".ros") &&
        !absl::StartsWith(name, "__MACOSX/")) {
      rosters.push_back(i);
    }
  }
  if (rosters.size() == 1) return rosters.front();
  if (!rosters.empty()) return Invalid("BAD_FILE", "the archive holds more than one roster");
  return Invalid("BAD_FILE", "the archive holds no .ros file")
      .Try("Save As, and CSV, if it is a workbook. The browser also reads .xlsx");
}

}  // namespace

absl::StatusOr<std::string> UnzipRoster(absl::string_view archive) {
  zip_source_t* source = zip_source_buffer_create(archive.data(), archive.size(), 0, nullptr);
  if (source == nullptr) return DamagedArchive();
  const std::unique_ptr<zip_t, decltype(&zip_discard)> zip(
      zip_open_from_source(source, ZIP_RDONLY, nullptr), &zip_discard);
  if (zip == nullptr) {
    zip_source_free(source);
    return DamagedArchive();
  }
  const absl::StatusOr<zip_int64_t> index = FindRoster(zip.get());
  if (!index.ok()) return index.status();
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
      zip_fopen_index(zip.get(), *index, 0), &zip_fclose);
  if (file == nullptr) return DamagedArchive();

  std::string roster;
  std::array<char, 1 << 16> chunk{};
  while (roster.size() <= kMostRosterBytes) {
    const zip_int64_t size = zip_fread(file.get(), chunk.data(), chunk.size());
    if (size < 0) return DamagedArchive();
    if (size == 0) return roster;
    roster.append(chunk.data(), size);
  }
  return Invalid("TOO_LONG", "it unpacks to more than ", kMostRosterBytes >> 20,
                 " MiB, which no roster does");
}

}  // namespace muster
