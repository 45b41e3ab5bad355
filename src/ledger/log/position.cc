#include "ledger/log/position.h"

#include "base/name_lookup.h"
#include "base/settings.h"
#include "base/state_codec.h"
#include "base/status.h"
#include "ledger/log/chain.h"
#include "ledger/log/scratch_arena.h"
#include "ledger/read/descriptions.h"
#include "muster/refusal.h"
#include "text/proto_names.h"

namespace muster::ledger {
namespace {

// A viewer who sees no more than every member of `audience` does.
Viewer ViewerWithin(const v1::Audience& audience) {
  if (audience.everyone() || audience.seats_size() > 1) return {};
  if (audience.seats().empty()) return {.sees_everything = true};
  return {.seat = audience.seats(0)};
}

const v1::Event* AsBuiltin(const google::protobuf::Message& payload) {
  const bool builtin = payload.GetDescriptor() == v1::Event::descriptor();
  return builtin ? static_cast<const v1::Event*>(&payload) : nullptr;
}

}  // namespace

Position::Position(const Position& other)
    : rulebook_(other.rulebook_),
      entry_(other.entry_),

      ledger_state_(other.ledger_state_),
      game_(other.started() ? other.game_->Clone() : nullptr),
      ending_(other.ending_),
      last_sent_(other.last_sent_) {}

void Position::MoveOnTo(int64_t number, const v1::Play& play) {
  entry_ = number;
  for (const v1::SentOrder& sent : play.orders()) last_sent_[sent.actor().seat()] = sent.sequence();
}

int64_t Position::LastSent(const std::string& seat) const {
  const auto found = last_sent_.find(seat);
  return found == last_sent_.end() ? 0 : found->second;
}

absl::Status Position::Apply(const v1::PlayEvent& event, const v1::Entry& entry,
                             std::vector<Description>* descriptions, const SharedPeople& people) {
  ScratchArena arena;
  return ApplyUnpacked(event, Unpack(event.payload(), *arena), entry, descriptions, people);
}

absl::Status Position::ApplyUnpacked(const v1::PlayEvent& event,
                                     const google::protobuf::Message* payload,
                                     const v1::Entry& entry, std::vector<Description>* descriptions,
                                     const SharedPeople& people) {
  if (!event.postings().empty() && !event.audience().everyone()) {
    return Refuse("SECRET_POSTING", "an event that is not for everyone carries postings");
  }
  RETURN_IF_ERROR(ledger_state_.books.Post(event.postings()));
  if (payload == nullptr) {
    return Refuse("UNKNOWN_EVENT", "this release does not know ",
                  Quoted(event.payload().type_url()));
  }
  const v1::Event* builtin = AsBuiltin(*payload);
  if (builtin != nullptr) RETURN_IF_ERROR(ApplyBuiltin(*builtin));
  if (!started()) return Refuse("NOT_STARTED", "an event comes before the campaign has started");
  RETURN_IF_ERROR(game_->Apply(*payload, ledger_state_));
  if (builtin != nullptr && builtin->has_ended()) {
    ending_ = Describe(event, *payload, entry, people).sentence;
  }
  if (descriptions != nullptr) descriptions->push_back(Describe(event, *payload, entry, people));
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
    case v1::Event::kSeatSet:
      if (!started()) return absl::OkStatus();
      ledger_state_.settings =
          std::make_shared<const v1::Settings>(WithSeat(settings(), event.seat_set()));
      return game_->Configure(settings());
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

Description Position::Describe(const v1::PlayEvent& event, const google::protobuf::Message& payload,
                               const v1::Entry& entry, const SharedPeople& people) const {
  Context context = ContextFor(TimeOf(entry), entry.actor(), ViewerWithin(event.audience()));
  context.viewer.people = people;
  const v1::Event* builtin = AsBuiltin(payload);
  if (builtin == nullptr) return game_->Describe(payload, context);
  if (builtin->has_turn_began() || builtin->has_ended()) {
    Description description = game_->Describe(payload, context);
    if (!description.sentence.empty()) return description;
  }
  // When a verb changes the settings, its own events tell of it.
  if (builtin->has_settings_changed() && !entry.play().command().Is<v1::Command>()) return {};
  return DescribeEvent(*builtin, *game_, context);
}

void Position::Save(StateWriter& out) const {
  const auto& [settings, turn, books, ended] = ledger_state_;
  out(entry_, settings, turn, books, ended, ending_, last_sent_);
  game_->Save(out);
}

void Position::Load(StateReader& in) {
  auto& [settings, turn, books, ended] = ledger_state_;
  const std::shared_ptr<const v1::Settings> earlier = settings;
  in(entry_, settings, turn, books, ended, ending_, last_sent_);
  if (settings == nullptr) throw std::out_of_range("a position has no settings");
  if (settings != earlier) game_ = rulebook_->NewGame(*settings).value_or(nullptr);
  if (game_ == nullptr) throw std::out_of_range("its settings are not taken");
  game_->Load(in);
}

}  // namespace muster::ledger
