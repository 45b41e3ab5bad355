// How far one token's holder has been shown a campaign, kept from one command to the next. It is
// what a command gives as `last_seen`, so that it answers nothing that has since been replaced.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "cli/net/url.h"

namespace muster::cli {

// What was shown is given as the entries after `after`, up to and including `through`. A table
// shows how things stand and no entry, so both are then the same.
class LastSeen {
 public:
  // `campaign` is an id, and `head` the number of its last entry.
  LastSeen(const Link& link, const std::string& campaign, int64_t head);

  // The furthest entry shown by any command, or 0.
  int64_t latest() const { return latest_; }
  // The entries at which they looked and then skipped some, oldest first. What they read there may
  // have been replaced by an entry that they were never shown.
  std::vector<int64_t> EarlierLooks() const;
  // False once something shown could not be kept for the next command.
  bool saved() const { return saved_; }

  // They asked to see it. Having been shown all up to the head outdates every earlier look.
  void Looked(int64_t after, int64_t through);
  // It came in reply to a command of theirs, which shows who is awaited but no report or offer.
  void Replied(int64_t after, int64_t through);

 private:
  void Load();
  void Save();
  std::string Text() const;

  std::filesystem::path path_;  // Empty if there is nowhere to keep it.
  int64_t head_;
  int64_t latest_ = 0;
  std::vector<int64_t> looks_;  // In rising order.
  std::string text_on_disk_;
  bool saved_ = true;
};

}  // namespace muster::cli
