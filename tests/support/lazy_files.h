// Lazy files and transcripts, to and from what a test can compare.
#pragma once

#include <string>
#include <vector>

#include "crypto/crypto.h"
#include "muster/archive.h"
#include "muster/lazy_file.h"

namespace muster {

inline LazyFile LazyFileOf(const std::string& content) {
  return {Sha256(content), std::ssize(content), [content] { return content; }};
}

inline std::vector<std::string> ContentsOf(const std::vector<LazyFile>& files) {
  std::vector<std::string> contents;
  contents.reserve(files.size());
  for (const LazyFile& file : files) contents.push_back(file.read().value());
  return contents;
}

inline std::vector<v1::ShownEntry> EntriesOf(const VisibleLog& visible_log) {
  std::vector<v1::ShownEntry> entries;
  for (int64_t number = 1; number <= visible_log.head; ++number) {
    entries.push_back(visible_log.entry(number));
  }
  return entries;
}

}  // namespace muster
