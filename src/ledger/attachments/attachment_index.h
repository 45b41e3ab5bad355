// The files that came with a log's entries, and which of them have been withdrawn.
#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "muster/v1/entry.pb.h"

namespace muster::ledger {

// One of an entry's files.
struct FileRef {
  int64_t entry = 0;
  int position = 0;  // From 1.

  auto operator<=>(const FileRef&) const = default;
};

FileRef FileOf(const v1::AttachmentWithdrawn& withdrawn);

struct IndexedFile {
  std::string sha256;
  int64_t size = 0;
  // Who sent it, and in which entry. An amendment's copy of that entry changes neither.
  std::string sender;
  int64_t sent_in = 0;
  bool is_public = false;
  int64_t withdrawn_in = 0;  // The record, or 0.
};

// A store keeps equal bytes once, however often they were attached, and erases them when the last
// such file is withdrawn.
class AttachmentIndex {
 public:
  void Add(const v1::Entry& entry);

  const std::map<FileRef, IndexedFile>& files() const { return files_; }
  // Whether the store should have these bytes.
  bool IsStored(const std::string& sha256) const { return blobs_.contains(sha256); }
  int64_t stored_bytes() const { return stored_bytes_; }

  // What goes when `actor` withdraws `file`: the files with the same bytes from the same sender,
  // or from anyone if `actor` is a referee. So nobody can erase another's evidence by sending it
  // too.
  std::vector<FileRef> WithdrawnWith(FileRef file, const v1::Actor& actor) const;

  // Sets `withdrawn` on what is about to be shown.
  void MarkWithdrawn(int64_t entry,
                     google::protobuf::RepeatedPtrField<v1::Attachment>& shown) const;

  static auto Members(auto& self) { return std::tie(self.files_, self.blobs_, self.stored_bytes_); }

 private:
  void Insert(FileRef ref, IndexedFile file);
  void Withdraw(FileRef ref, int64_t record);

  // The files that have certain bytes and are not withdrawn.
  struct StoredBlob {
    int64_t size = 0;
    std::vector<FileRef> files;
  };

  std::map<FileRef, IndexedFile> files_;
  std::map<std::string, StoredBlob> blobs_;  // By hash.
  int64_t stored_bytes_ = 0;
};

}  // namespace muster::ledger
