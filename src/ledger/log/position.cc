#include "ledger/log/position.h"

#include "base/status.h"
#include "ledger/log/log.h"
#include "ledger/read/descriptions.h"
#include "muster/refusal.h"

namespace muster::ledger {
namespace {

// A viewer who sees no more than every member of `audience` does.
Viewer ViewerWithin(const v1::Audience& audience) {
  if (audience.everyone() || audience.seats_size() > 1) return {};
  if (audience.seats().empty()) return {.sees_everything = true};
  return {.seat = audience.seats(0)};
}

}  // namespace

Position::Position(const Position& other)
    : rulebook_(other.rulebook_),
      entry_(other.entry_),
      entries_played_(other.entries_played_),
      ledger_state_(other.ledger_state_),
      game_(other.started() ? other.game_->Clone() : nullptr),
      ending_(other.ending_),
      last_sent_(other.last_sent_) {}

void Position::MoveOnTo(int64_t number, const v1::Play& play) {
  entry_ = number;
  ++entries_played_;
  for (const v1::SentOrder& sent : play.orders()) last_sent_[sent.actor().seat()] = sent.sequence();
}

int64_t Position::LastSent(const std::string& seat) const {
  const auto found = last_sent_.find(seat);
  return found == last_sent_.end() ? 0 : found->second;
}

absl::Status Position::Apply(const v1::PlayEvent& event, const v1::Entry& entry) {
  if (!event.postings().empty() && !event.audience().everyone()) {
    return Refuse("SECRET_POSTING", "an event that is not for everyone carries postings");
  }
  RETURN_IF_ERROR(ledger_state_.books.Post(event.postings()));
  v1::Event builtin;
  if (event.payload().Is<v1::Event>()) {
    if (!event.payload().UnpackTo(&builtin)) builtin.Clear();
    RETURN_IF_ERROR(ApplyBuiltin(builtin));
  }
  if (!started()) return Refuse("NOT_STARTED", "an event comes before the campaign has started");
  RETURN_IF_ERROR(game_->Apply(event.payload(), ledger_state_));
  if (builtin.has_ended()) ending_ = Describe(event, entry).sentence;
  return absl::OkStatus();
}

absl::Status Position::ApplyBuiltin(const v1::Event& event) {
  switch (event.kind_case()) {
    case v1::Event::kStarted: {
      if (started()) return Refuse("STARTED_TWICE", "the campaign has already started");
      ledger_state_.settings = std::make_shared<const v1::Settings>(event.started().settings());
      ASSIGN_OR_RETURN(game_, rulebook_->NewGame(settings()));
      return absl::OkStatus();
    }
    case v1::Event::kSettingsChanged:
      ledger_state_.settings =
          std::make_shared<const v1::Settings>(event.settings_changed().settings());
      return started() ? game_->Configure(settings()) : absl::OkStatus();
    case v1::Event::kTurnBegan:
      ledger_state_.turn = event.turn_began().turn();
      return absl::OkStatus();
    case v1::Event::kEnded:
      ledger_state_.ended = event.ended();
      return absl::OkStatus();
    case v1::Event::kAdjusted:  // Its postings say it all.
      return absl::OkStatus();
    case v1::Event::KIND_NOT_SET:
      break;
  }
  return Refuse("UNKNOWN_EVENT", "it holds an event that this release does not know");
}

Description Position::Describe(const v1::PlayEvent& event, const v1::Entry& entry) const {
  const Context context = ContextFor(TimeOf(entry), entry.actor(), ViewerWithin(event.audience()));
  v1::Event builtin;
  if (!event.payload().UnpackTo(&builtin)) return game_->Describe(event.payload(), context);
  if (builtin.has_turn_began() || builtin.has_ended()) {
    Description description = game_->Describe(event.payload(), context);
    if (!description.sentence.empty()) return description;
  }
  return DescribeEvent(builtin, context);
}

}  // namespace muster::ledger
