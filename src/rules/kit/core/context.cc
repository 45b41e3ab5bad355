#include "rules/kit/core/context.h"

#include "absl/container/flat_hash_set.h"
#include "base/arguments.h"
#include "base/name_lookup.h"
#include "base/status.h"
#include "rules/kit/core/envelope.h"
#include "text/proto_names.h"

namespace muster::rules {
namespace {

void ReplaceSection(const google::protobuf::Message& section, v1::Settings& settings) {
  for (google::protobuf::Any& packed : *settings.mutable_sections()) {
    if (PackedTypeName(packed) == section.GetTypeName()) packed.PackFrom(section);
  }
}

}  // namespace

std::vector<std::string> GameView::Seats() const {
  std::vector<std::string> seats;
  for (const v1::Seat& seat : settings().seats()) seats.push_back(seat.id());
  return seats;
}

std::vector<Name> GameView::Names(const std::string& kind) const {
  std::vector<Name> names;
  if (kind == "seat") {
    for (const v1::Seat& seat : settings().seats()) names.push_back({seat.id(), seat.name()});
  }
  absl::flat_hash_set<std::string> ids;
  for (const auto& part : parts_.all()) {
    for (Name& name : part->Names(*this, kind)) {
      if (viewer_.Sees(name.audience) && ids.insert(name.id).second) {
        names.push_back(std::move(name));
      }
    }
  }
  return names;
}

absl::StatusOr<Name> GameView::Match(const std::string& kind, const std::string& typed) const {
  for (const auto& part : parts_.all()) {
    if (auto name = part->ResolveName(*this, kind, typed)) return *std::move(name);
  }
  std::vector<Name> names = Names(kind);
  std::vector<Named> known;
  known.reserve(names.size());
  for (const Name& name : names) known.push_back({name.id, name.name});
  ASSIGN_OR_RETURN(const std::string id, MatchName(typed, known, kind));
  return std::move(*std::ranges::find(names, id, &Name::id));
}

bool GameView::KeepsArmyAccounts() const {
  return std::ranges::any_of(parts_.all(), &Part::NeedsArmyAccounts);
}

MovementModifiers GameView::movement() const {
  MovementModifiers movement;
  for (const Module* module : hooks().modules) module->ModifyMovement(movement);
  return movement;
}

GameUpdate GameUpdate::As(const std::string& seat) const {
  GameUpdate update = *this;
  update.ActAs(seat);
  return update;
}

int GameUpdate::Roll(Dice dice, const std::string& label, const std::string& seat) {
  return decision_.Roll(dice, {.label = label}, seat, Everyone());
}

int GameUpdate::Roll(Dice dice, const Purpose& purpose, const std::string& seat) {
  return decision_.Roll(dice, purpose, seat, Everyone());
}

int GameUpdate::RollInPrivate(Dice dice, const Purpose& purpose, const std::string& seat) {
  return decision_.Roll(dice, purpose, seat, Only(seat));
}

int GameUpdate::RollUnseen(Dice dice, const Purpose& purpose, const std::string& seat) {
  return decision_.Roll(dice, purpose, seat, Only(""));
}

void GameUpdate::EmitPublic(const google::protobuf::Message& event, const Postings& postings) {
  decision_.Emit(Envelope(event, "Event").message(), Everyone(), postings);
}

void GameUpdate::EmitPrivate(const std::string& seat, const google::protobuf::Message& event) {
  Emit(Only(seat), event);
}

void GameUpdate::Emit(const v1::Audience& audience, const google::protobuf::Message& event) {
  decision_.Emit(Envelope(event, "Event").message(), audience, {});
}

void GameUpdate::BeginTurn() {
  v1::TurnBegan began;
  began.set_turn(turn() + 1);
  EmitPublic(began);
  for (const Module* module : hooks().modules) module->StartTurn(*this);
}

void GameUpdate::ChangeSettings(v1::Settings changed) {
  v1::SettingsChanged event;
  *event.mutable_settings() = std::move(changed);
  EmitPublic(event);
}

void GameUpdate::ChangeSection(const google::protobuf::Message& section) {
  v1::Settings changed = settings();
  ReplaceSection(section, changed);
  ChangeSettings(std::move(changed));
}

void GameUpdate::SetSeat(const v1::Seat& seat) { EmitPublic(seat); }

void GameUpdate::AddSeat(const std::string& id, const std::string& name,
                         const google::protobuf::Message* section) {
  v1::SettingsChanged changed;
  *changed.mutable_settings() = settings();
  if (section != nullptr) ReplaceSection(*section, *changed.mutable_settings());
  v1::Seat& seat = *changed.mutable_settings()->add_seats();
  seat.set_id(id);
  seat.set_name(name);
  *changed.add_changes() = MakeArgument(absl::StrCat("seats.", id, ".name"), name);
  EmitPublic(changed);
}

void GameUpdate::PlaceLost(const std::string& seat, const std::string& place) {
  if (seat.empty()) return;
  for (const Module* module : hooks().modules) module->PlaceLost(*this, seat, place);
}

void GameUpdate::ArmyLost(const ArmyInfo& army) {
  for (const Module* module : hooks().modules) module->ArmyLost(*this, army);
}

void GameUpdate::ArmiesMerged(const ArmyInfo& gone, const std::string& into) {
  for (const Module* module : hooks().modules) module->ArmiesMerged(*this, gone, into);
}

void GameUpdate::SeatJoined(const std::string& seat) {
  for (const Module* module : hooks().modules) module->SeatJoined(*this, seat);
}

void GameUpdate::SeatOut(const std::string& seat) {
  for (const Module* module : hooks().modules) module->SeatOut(*this, seat);
}

void GameUpdate::End(const std::vector<std::string>& winners, const std::string& way) {
  v1::Ended ended;
  ended.mutable_winners()->Assign(winners.begin(), winners.end());
  ended.set_way(way);
  EmitPublic(ended);
}

}  // namespace muster::rules
