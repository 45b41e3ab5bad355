// How much of a campaign one user has been shown, kept from one command to the next. A command
// sends it as `last_seen`, and the server refuses it if what it answers has been replaced since.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "cli/net/login_link.h"

namespace muster::cli {

// What was shown is given as the entries after `after`, up to and including `through`. A table
// shows the position and no entries, so for it the two are equal.
class LastSeen {
 public:
  // `campaign` is an id, and `head` the number of its last entry.
  LastSeen(const LoginLink& link, const std::string& campaign, int64_t head);

  // The furthest entry shown by any command, or 0.
  int64_t latest() const { return latest_; }
  // The entries at which they looked and then skipped some, oldest first. What they read there may
  // have been replaced by an entry that they were never shown.
  std::vector<int64_t> EarlierLooks() const;
  // False once something shown could not be kept for the next command.
  bool saved() const { return saved_; }

  // The user asked to see these. Seeing everything up to the head clears the earlier looks.
  void Looked(int64_t after, int64_t through);
  // These came in the reply to a command, which shows who must act but no report or offer.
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
