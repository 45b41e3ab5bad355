#include "rules/kit/core/parts.h"

#include <stdexcept>

#include "base/name_lookup.h"
#include "base/status.h"
#include "rules/kit/sealed_orders/orders.h"
#include "rules/kit/verbs/verb.h"

namespace muster::rules {

struct Parts::Tables {
  std::vector<Verb> verbs;
  absl::flat_hash_map<std::string, const Verb*> verbs_by_name;
  absl::flat_hash_map<const google::protobuf::Descriptor*, const Verb*> verbs_by_type;
  std::vector<const google::protobuf::Descriptor*> event_types;  // In the order of the parts.
  std::string declared;                                          // The system's DeclaredVerbs.
};

Parts::Parts(std::vector<std::unique_ptr<Part>> parts, const Rulebook& rulebook)
    : rulebook_(rulebook), parts_(std::move(parts)) {
  for (const auto& part : parts_) part->AddTo(hooks_);
  MakeTables();
}

void Parts::MakeTables() {
  const bool seals = Find<orders::Orders>() != nullptr;
  const std::vector<std::string> left_out = system().VerbsLeftOut();
  auto tables = std::make_shared<Tables>();
  for (const auto& part : parts_) {
    tables->event_types.push_back(part->event_type());
    for (Verb& verb : part->Verbs(*this)) {
      if (part.get() != &system() && std::ranges::count(left_out, verb.info.name) > 0) continue;
      if (!seals) verb.sealing = Sealing::kNever;
      if (verb.sealing != Sealing::kNever) {
        verb.info.secrecy = Secrecy::kAll;
        verb.info.drafting = Drafting::kDrafted;
      }
      tables->verbs.push_back(std::move(verb));
    }
  }
  for (const Verb& verb : tables->verbs) {
    tables->verbs_by_name.emplace(verb.info.name, &verb);
    if (!verb.is_declared()) tables->verbs_by_type.emplace(verb.type, &verb);
  }
  tables->declared = system().DeclaredVerbs();
  former_tables_ = std::exchange(tables_, std::move(tables));
}

Parts::Parts(const Parts& other) : rulebook_(other.rulebook_), tables_(other.tables_) {
  parts_.reserve(other.parts_.size());
  for (const auto& part : other.parts_) parts_.push_back(part->Clone());
  for (const auto& part : parts_) part->AddTo(hooks_);
}

const std::vector<Verb>& Parts::verbs() const { return tables_->verbs; }

absl::StatusOr<const Verb*> Parts::FindVerb(const v1::Order& order) const {
  if (order.has_command()) {
    const auto envelope = Unpack(order.command());
    const auto* member = envelope ? ChosenMember(*envelope) : nullptr;
    return FindVerb(member != nullptr && member->message_type() != nullptr
                        ? envelope->GetReflection()->GetMessage(*envelope, member)
                        : order);
  }
  const auto& by_name = tables_->verbs_by_name;
  if (const auto exact = by_name.find(order.verb()); exact != by_name.end()) return exact->second;
  std::vector<Named> names;
  for (const Verb& verb : verbs()) names.push_back({verb.info.name});
  ASSIGN_OR_RETURN(const std::string name, MatchName(order.verb(), names, "verb"));
  return by_name.at(name);
}

absl::StatusOr<const Verb*> Parts::FindVerb(const google::protobuf::Message& command) const {
  const google::protobuf::Descriptor* type = command.GetDescriptor();
  if (const auto verb = tables_->verbs_by_type.find(type); verb != tables_->verbs_by_type.end())
    return verb->second;
  const google::protobuf::FieldDescriptor* own = VerbField(*type);
  if (own == nullptr)
    return Invalid("UNKNOWN_NAME", "the typed command is none of this campaign's verbs");
  const std::string name = ValueOf(command, *own);
  const auto verb = tables_->verbs_by_name.find(name);
  if (verb != tables_->verbs_by_name.end() && verb->second->type == type) return verb->second;
  return Invalid("UNKNOWN_NAME", "the rules have no action ", Quoted(name));
}

Part* Parts::FindOwner(const google::protobuf::Descriptor* event_type) const {
  const auto& types = tables_->event_types;
  const auto found = std::ranges::find(types, event_type);
  return found == types.end() ? nullptr : parts_[found - types.begin()].get();
}

const Part* Parts::OwnerOf(const google::protobuf::Message& event) const {
  return FindOwner(event.GetDescriptor());
}

absl::Status Parts::Apply(const google::protobuf::Message& event, int turn) {
  try {
    if (Part* owner = FindOwner(event.GetDescriptor())) return owner->Apply(event, turn);
  } catch (const std::out_of_range&) {
    // Parts look things up with at(). Only a log that was written elsewhere can make that fail.
    return Refuse("UNKNOWN_EVENT", "an event names something that its game does not have");
  }
  return Refuse("UNKNOWN_EVENT", "this release does not know ", Quoted(event.GetTypeName()));
}

void Parts::Load(StateReader& in) {
  for (const auto& part : parts_) part->Load(in);
}

void Parts::TakeStateOf(const Part& other) { FindOwner(other.event_type())->TakeStateOf(other); }

void Parts::TakeNewPartsOf(Parts& other) {
  for (std::unique_ptr<Part>& part : other.parts_) {
    const auto own = std::ranges::find(tables_->event_types, part->event_type());
    if (own != tables_->event_types.end()) part.swap(parts_[own - tables_->event_types.begin()]);
  }
  parts_.swap(other.parts_);
  former_tables_ = std::exchange(tables_, other.tables_);
  hooks_ = {};
  for (const auto& part : parts_) part->AddTo(hooks_);
}

absl::Status Parts::Configure(const v1::Settings& settings) {
  for (const auto& part : parts_) RETURN_IF_ERROR(part->Configure(settings));
  if (system().DeclaredVerbs() != tables_->declared) MakeTables();
  return absl::OkStatus();
}

}  // namespace muster::rules
