#include "rules/kit/core/parts.h"

#include <stdexcept>

#include "base/name_lookup.h"
#include "base/status.h"
#include "rules/kit/sealed_orders/orders.h"
#include "rules/kit/verbs/verb.h"

namespace muster::rules {
namespace {

absl::StatusOr<const Verb*> VerbOfType(const std::vector<Verb>& verbs,
                                       const google::protobuf::Descriptor* type) {
  const auto verb = std::ranges::find(verbs, type, &Verb::type);
  if (verb != verbs.end()) return &*verb;
  return Invalid("UNKNOWN_NAME", "the typed command is none of this campaign's verbs");
}

}  // namespace

Parts::Parts(std::vector<std::unique_ptr<Part>> parts) : parts_(std::move(parts)) {
  for (const auto& part : parts_) part->AddTo(hooks_);
  const bool seals = Find<orders::Orders>() != nullptr;
  std::vector<Verb> verbs;
  for (const auto& part : parts_) {
    for (Verb& verb : part->Verbs(*this)) {
      if (!seals) verb.sealing = Sealing::kNever;
      if (verb.sealing != Sealing::kNever) {
        verb.info.secrecy = Secrecy::kAll;
        verb.info.drafting = Drafting::kDrafted;
      }
      verbs.push_back(std::move(verb));
    }
  }
  verbs_ = std::make_shared<const std::vector<Verb>>(std::move(verbs));
}

Parts::Parts(const Parts& other) : verbs_(other.verbs_) {
  parts_.reserve(other.parts_.size());
  for (const auto& part : other.parts_) parts_.push_back(part->Clone());
  for (const auto& part : parts_) part->AddTo(hooks_);
}

absl::StatusOr<const Verb*> Parts::FindVerb(const v1::Order& order) const {
  if (order.has_command()) {
    const auto envelope = Unpack(order.command());
    const auto* member = envelope ? ChosenMember(*envelope) : nullptr;
    return VerbOfType(verbs(), member ? member->message_type() : nullptr);
  }
  std::vector<Named> names;
  for (const Verb& verb : verbs()) {
    if (verb.info.name == order.verb()) return &verb;
    names.push_back({verb.info.name});
  }
  ASSIGN_OR_RETURN(const std::string name, MatchName(order.verb(), names, "verb"));
  return &verbs()[std::ranges::find(names, name, &Named::id) - names.begin()];
}

absl::StatusOr<const Verb*> Parts::FindVerb(const google::protobuf::Message& command) const {
  return VerbOfType(verbs(), command.GetDescriptor());
}

const Part* Parts::OwnerOf(const google::protobuf::Any& event) const {
  for (const auto& part : parts_) {
    if (part->Owns(event)) return part.get();
  }
  return nullptr;
}

absl::Status Parts::Apply(const google::protobuf::Any& event, int turn) {
  try {
    for (const auto& part : parts_) {
      if (part->Owns(event)) return part->Apply(event, turn);
    }
  } catch (const std::out_of_range&) {
    // Parts look things up with at(). Only a log that was written elsewhere can make that fail.
    return Refuse("UNKNOWN_EVENT", "an event names something that its game does not have");
  }
  return Refuse("UNKNOWN_EVENT", "this release does not know ", Quoted(event.type_url()));
}

absl::Status Parts::Configure(const v1::Settings& settings) {
  for (const auto& part : parts_) RETURN_IF_ERROR(part->Configure(settings));
  return absl::OkStatus();
}

}  // namespace muster::rules
