#include "store/snapshots/snapshot_folder.h"

#include <array>
#include <fstream>
#include <system_error>

#include "crypto/crypto.h"
#include "io/atomic_file.h"
#include "io/files.h"
#include "muster/limits.h"

namespace muster {
namespace {

constexpr char kSnapshotExtension[] = ".snapshot";

// If the program cannot be read, no other process will have this id.
std::string HashOfProgram() {
  std::ifstream program("/proc/self/exe", std::ios::binary);
  if (!program.is_open()) return RandomBytes(kHashBytes);
  Sha256Hasher hash;
  for (std::array<char, size_t{64} << 10> piece{}; program;) {
    program.read(piece.data(), piece.size());
    hash.Add({piece.data(), static_cast<size_t>(program.gcount())});
  }
  return hash.Finish();
}

std::string ChecksumOf(const std::string& campaign, absl::string_view snapshot) {
  static const auto* const kBuildId = new std::string(HashOfProgram());
  Sha256Hasher hash;
  hash.Add(*kBuildId);
  hash.Add(Sha256(campaign));
  hash.Add(snapshot);
  return hash.Finish();
}

}  // namespace

std::filesystem::path SnapshotFolder::FileOf(const std::string& campaign) const {
  return folder_ / (campaign + kSnapshotExtension);
}

std::optional<std::string> SnapshotFolder::Read(const std::string& campaign) {
  absl::StatusOr<std::string> file = ReadFile(FileOf(campaign), limits::kMemoryBytes);
  if (!file.ok()) return std::nullopt;
  const std::string checksum = file->substr(0, kHashBytes);
  if (ChecksumOf(campaign, file->erase(0, kHashBytes)) == checksum) return *std::move(file);
  Remove(campaign);
  return std::nullopt;
}

void SnapshotFolder::Write(const std::string& campaign, const std::string& snapshot) {
  if (!MakePrivateFolder(folder_).ok()) return;
  const auto file = AtomicFile::Create(FileOf(campaign));
  if (file.ok() && (*file)->Write(ChecksumOf(campaign, snapshot)).ok() &&
      (*file)->Write(snapshot).ok()) {
    (*file)->Commit().IgnoreError();
  }
}

void SnapshotFolder::Remove(const std::string& campaign) {
  std::error_code absent;
  std::filesystem::remove(FileOf(campaign), absent);
}

void SnapshotFolder::RemoveStrays(Store& store) {
  std::error_code absent;
  for (const auto& item : std::filesystem::directory_iterator(folder_, absent)) {
    const auto row = store.ReadCampaign(item.path().stem());
    const bool gone = absl::IsNotFound(row.status()) || (row.ok() && IsDeleted(*row));
    if (gone || item.path().extension() != kSnapshotExtension)
      std::filesystem::remove(item, absent);
  }
}

}  // namespace muster
