// The methods of History that write and read a snapshot: its fingerprint, its indexes, its
// checkpoints and its position.
#include <stdexcept>
#include <tuple>

#include "base/state_codec.h"
#include "ledger/log/history.h"

namespace muster::ledger {

std::function<std::string()> History::BeginSnapshot() const {
  std::string begun;
  StateWriter indexes(&begun);
  indexes(log_.fingerprint());
  std::apply(std::ref(indexes), Indexes(*this));
  return [snapshot = std::move(begun), kept = checkpoints_.kept(), position = position_]() mutable {
    StateWriter out(&snapshot);
    out(kept.log_bytes, kept.positions.size());
    for (const auto& checkpoint : kept.positions) out(*checkpoint);
    out(*position);
    return std::move(snapshot);
  };
}

std::unique_ptr<History> History::FromSnapshot(const Rulebook& rulebook, absl::string_view snapshot,
                                               std::string& fingerprint) try {
  auto history = std::make_unique<History>(rulebook);
  StateReader in(snapshot);
  in(fingerprint);
  std::apply(std::ref(in), Indexes(*history));

  Position position(rulebook);
  Checkpoints::Kept kept{.log_bytes = in.Take<size_t>()};
  for (auto left = in.Take<size_t>(); left > 0; --left) {
    in(position);
    kept.positions.push_back(std::make_shared<const Position>(position));
  }
  in(position);
  history->position_ = std::make_shared<const Position>(position);
  history->checkpoints_.Restore(std::move(kept));
  return in.at_end() ? std::move(history) : nullptr;
} catch (const std::out_of_range&) {
  return nullptr;
}

}  // namespace muster::ledger
