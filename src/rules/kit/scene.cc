#include "rules/kit/scene.h"

#include <cstdlib>

#include "base/arguments.h"

namespace muster::rules {
namespace {

std::vector<std::unique_ptr<Part>> ClonesOf(const Parts& parts) {
  std::vector<std::unique_ptr<Part>> clones;
  clones.reserve(parts.all().size());
  for (const auto& part : parts.all()) clones.push_back(part->Clone());
  return clones;
}

}  // namespace

Parts::Parts(std::vector<std::unique_ptr<Part>> parts) : parts_(std::move(parts)) {
  for (const auto& part : parts_) {
    if (const auto* module = dynamic_cast<const Module*>(part.get())) modules_.push_back(module);
  }
}

Parts::Parts(const Parts& other) : Parts(ClonesOf(other)) {}

std::vector<std::string> Scene::Seats() const {
  std::vector<std::string> seats;
  for (const v1::Seat& seat : settings().seats()) seats.push_back(seat.id());
  return seats;
}

std::vector<Name> Scene::Names(const std::string& kind) const {
  std::vector<Name> names;
  if (kind == "seat") {
    for (const v1::Seat& seat : settings().seats()) names.push_back({seat.id(), seat.name()});
  }
  for (const auto& part : parts_.all()) {
    for (Name& name : part->Names(*this, kind)) {
      if (context_.viewer.Sees(name.audience) &&
          std::ranges::find(names, name.id, &Name::id) == names.end()) {
        names.push_back(std::move(name));
      }
    }
  }
  return names;
}

bool Scene::KeepsArmyAccounts() const {
  return std::ranges::any_of(parts_.modules(), &Module::NeedsArmyAccounts);
}

Going Scene::going() const {
  Going going;
  for (const Module* module : parts_.modules()) module->Hinder(going);
  return going;
}

int Play::Roll(Dice dice, const std::string& purpose, const std::string& seat) {
  return decision_.Roll(dice, purpose, seat, Everyone());
}

int Play::RollInPrivate(Dice dice, const std::string& purpose, const std::string& seat) {
  return decision_.Roll(dice, purpose, seat, Only(seat));
}

void Play::Announce(const google::protobuf::Message& event, const Postings& postings) {
  decision_.Emit(*Wrap(event, "Event"), Everyone(), postings);
}

void Play::Confide(const std::string& seat, const google::protobuf::Message& event) {
  decision_.Emit(*Wrap(event, "Event"), Only(seat), {});
}

void Play::BeginTurn() {
  v1::TurnBegan began;
  began.set_turn(turn() + 1);
  Announce(began);
  for (const Module* module : parts().modules()) module->StartTurn(*this);
}

void Play::PlaceLost(const std::string& seat, const std::string& place) {
  if (seat.empty()) return;
  for (const Module* module : parts().modules()) module->PlaceLost(*this, seat, place);
}

void Play::ArmyLost(const Force& army) {
  for (const Module* module : parts().modules()) module->ArmyLost(*this, army);
}

void Play::End(const std::vector<std::string>& winners, const std::string& way) {
  v1::Ended ended;
  ended.mutable_winners()->Assign(winners.begin(), winners.end());
  ended.set_way(way);
  Announce(ended);
}

std::unique_ptr<google::protobuf::Message> Wrap(const google::protobuf::Message& member,
                                                const std::string& envelope) {
  const google::protobuf::Descriptor* type = member.GetDescriptor();
  auto wrapped = NewMessage(absl::StrCat(type->file()->package(), ".", envelope));
  for (int i = 0; i < wrapped->GetDescriptor()->field_count(); ++i) {
    const google::protobuf::FieldDescriptor* field = wrapped->GetDescriptor()->field(i);
    if (field->message_type() != type) continue;
    wrapped->GetReflection()->MutableMessage(wrapped.get(), field)->CopyFrom(member);
    return wrapped;
  }
  std::abort();  // A message was left out of its oneof, which no input can cause.
}

}  // namespace muster::rules
