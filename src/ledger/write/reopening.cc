#include "ledger/write/reopening.h"

#include <algorithm>
#include <ranges>
#include <span>

#include "ledger/write/submit.h"

namespace muster::ledger {
namespace {

absl::Status ReopenIfAnyOpened(const std::ranges::range auto& entries, Transaction& transaction) {
  const History& history = transaction.history();
  const Position& position = transaction.position();
  const std::string phase = position.SealedPhase();
  const std::optional<v1::Order> reopening = position.game().Reopening();
  const auto opened = [&](int64_t number) {
    const EntryRow& row = history.log().row(number);
    return row.reveals && history.log().row(row.parent).turn == position.ledger_state().turn &&
           history.PositionAfter(row.parent)->SealedPhase() == phase &&
           history.PositionAfter(number)->SealedPhase() != phase;
  };
  if (phase.empty() || !reopening.has_value() || std::ranges::none_of(entries, opened)) {
    return absl::OkStatus();
  }
  v1::Entry entry = transaction.NewEntry();
  entry.set_note("Secret choices had been opened, so everyone may choose again.");
  DiceSource dice_source(transaction, DiceSource::Use::kCorrection);
  return SubmitCommand(*reopening, EntryPoint::kPlay, std::move(entry), dice_source, transaction)
      .status();
}

}  // namespace

absl::Status ReopenIfOpenedSince(int64_t since, Transaction& transaction) {
  return ReopenIfAnyOpened(std::views::iota(since + 1, transaction.history().log().head() + 1),
                           transaction);
}

absl::Status ReopenIfOpeningAmended(Transaction& transaction) {
  return ReopenIfAnyOpened(std::span(transaction.history().log().timeline()).subspan(1),
                           transaction);
}

}  // namespace muster::ledger
