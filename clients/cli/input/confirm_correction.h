// How every correction is made: preview it, get consent, then send it with the preview's head, so
// that what is written is what was shown.
#pragma once

#include <optional>
#include <string>

#include "cli/args/common_options.h"
#include "muster/v1/correction_service.pb.h"

namespace muster::cli {

class Correction {
 public:
  // An undo or redo needs no reason, and in a pipe no --yes, since each reverses the other. One
  // with --reroll cannot be reversed, so it needs both.
  enum class Kind { kFull, kUndoOrRedo };

  explicit Correction(Kind kind = Kind::kFull) : kind_(kind) {}

  // --reason, --attach, --yes, --dry-run and --head.
  void Declare(ArgParser& parser);

  absl::Status Make(const v1::RewindRequest& request, Client& client) const;
  absl::Status Make(const v1::AmendRequest& request, Client& client) const;
  absl::Status Make(const v1::AdjustRequest& request, Client& client) const;

 private:
  template <typename Reply, typename Request>
  absl::Status PreviewAndWrite(Request request, Client& client) const;

  template <typename Reply, typename Request>
  absl::Status Begin(Request request, Client& client) const;

  Kind kind_;
  std::string reason_;
  AttachOption attach_;
  bool yes_ = false;
  bool dry_run_ = false;
  std::optional<int64_t> head_;
};

}  // namespace muster::cli
