// Lazy files and transcripts, to and from what a test can compare.
#pragma once

#include <string>
#include <vector>

#include "base/crypto.h"
#include "muster/campaign_copy.h"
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

inline std::vector<v1::ShownEntry> EntriesOf(const Transcript& transcript) {
  std::vector<v1::ShownEntry> entries;
  for (int64_t number = 1; number <= transcript.head; ++number) {
    entries.push_back(transcript.entry(number));
  }
  return entries;
}

}  // namespace muster
