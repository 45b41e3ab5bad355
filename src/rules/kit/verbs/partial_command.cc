#include "rules/kit/verbs/partial_command.h"

#include "absl/strings/str_replace.h"
#include "base/name_lookup.h"
#include "base/status.h"
#include "muster/v1/options.pb.h"
#include "rules/kit/common/commanders.h"
#include "rules/kit/turns/elimination.h"
#include "rules/kit/verbs/verb.h"
#include "text/labels.h"

namespace muster::rules {
namespace {

std::string HelpCommandOf(const Verb& verb) {
  return absl::StrCat(verb.info.override ? "muster override " : "muster do ", verb.info.name,
                      " --help");
}

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

absl::Status MatchNames(const GameView& game, const std::string& prefix, Message& message) {
  const google::protobuf::Reflection& reflection = *message.GetReflection();
  std::vector<const FieldDescriptor*> fields;
  reflection.ListFields(message, &fields);
  for (const FieldDescriptor* field : fields) {
    const std::string key = prefix + field->name();
    const std::string& kind = KindNamedBy(*field);
    if (field->message_type() != nullptr) {
      for (int i = 0; i < reflection.FieldSize(message, field); ++i) {
        RETURN_IF_ERROR(MatchNames(game, absl::StrCat(key, ".", i, "."),
                                   *reflection.MutableRepeatedMessage(&message, field, i)));
      }
    } else if (!kind.empty()) {
      const absl::StatusOr<Name> name = game.Match(kind, ValueOf(message, *field));
      if (!name.ok()) return Refusal(name.status()).Field(key);
      reflection.SetString(&message, field, name->id);
    }
  }
  return absl::OkStatus();
}

absl::Status WithIdsInWords(const absl::Status& unmatched, const Arguments& arguments) {
  const auto at_fault =
      std::ranges::find(arguments, DetailOf(unmatched).field(), &v1::Argument::key);
  return at_fault == arguments.end() ? unmatched : WithIdInWords(unmatched, at_fault->value());
}

// A typed command goes through text too, so that there is one place where values are checked.
absl::StatusOr<Arguments> ArgumentsIn(const v1::Order& order) {
  if (!order.has_command()) return order.arguments();
  if (!order.verb().empty() || !order.arguments().empty()) {
    return Invalid("BAD_ORDER", "an order has a verb and fields, or a typed command, but not both");
  }
  const auto envelope = Unpack(order.command());
  const FieldDescriptor* member = envelope ? ChosenMember(*envelope) : nullptr;
  if (member == nullptr) return Invalid("BAD_ORDER", "the typed command cannot be read");
  return ArgumentsOf(envelope->GetReflection()->GetMessage(*envelope, member));
}

}  // namespace

PartialCommand::PartialCommand(const Verb& verb) : verb_(&verb), command_(verb.blank->New()) {
  if (verb.is_declared()) command_->CopyFrom(*verb.own_blank);
}

absl::StatusOr<PartialCommand> PartialCommand::From(const v1::Order& order, const Verb& verb,
                                                    const GameView& game) {
  ASSIGN_OR_RETURN(const Arguments arguments, ArgumentsIn(order));
  PartialCommand given(verb);
  RETURN_IF_ERROR(WithFieldInWords(SetArguments(arguments, *given.command_)));
  for (const v1::Argument& argument : arguments) {
    if (argument.value().empty()) continue;
    for (const std::string& field : verb.without) {
      if (!SameName(argument.key().substr(0, argument.key().find('.')), field)) continue;
      return Invalid("MODULE_OFF", "this campaign's rules and modules have no use for ",
                     QuotedField(field))
          .Field(argument.key())
          .TryTyping(HelpCommandOf(verb));
    }
    given.keys_.insert(IdFrom(argument.key()));
  }
  const absl::Status matched = verb.match_names ? verb.match_names(game, *given.command_)
                                                : MatchNames(game, "", *given.command_);
  if (!matched.ok()) return WithIdsInWords(matched, arguments);
  return given;
}

bool PartialCommand::Has(const std::string& key) const { return keys_.contains(IdFrom(key)); }

// The check of a verb that the settings declare knows which fields it needs.
absl::Status PartialCommand::CheckComplete() const {
  return verb_->is_declared() ? absl::OkStatus() : CheckComplete(*command_, "");
}

absl::Status PartialCommand::CheckComplete(const Message& message,
                                           const std::string& prefix) const {
  const google::protobuf::Reflection& reflection = *message.GetReflection();
  for (int f = 0; f < message.GetDescriptor()->field_count(); ++f) {
    const FieldDescriptor& field = *message.GetDescriptor()->field(f);
    const std::string key = prefix + field.name();
    if (field.message_type() != nullptr) {
      for (int i = 0; i < reflection.FieldSize(message, &field); ++i) {
        RETURN_IF_ERROR(CheckComplete(reflection.GetRepeatedMessage(message, &field, i),
                                      absl::StrCat(key, ".", i, ".")));
      }
    } else if (IsRequired(field) && !Has(key)) {
      return Invalid("MISSING_FIELD", QuotedField(key), " must be given")
          .Field(key)
          .TryTyping(key, "=..., as ", HelpCommandOf(*verb_), " explains");
    }
  }
  return absl::OkStatus();
}

const std::string& KindNamedBy(const FieldDescriptor& field) {
  return field.options().GetExtension(v1::names);
}

absl::Status CheckAvailable(const Verb& verb, const GameView& game) {
  if (game.ended()) return Refuse("ENDED", "the campaign is over").TryTyping("muster status");
  // A rewind can take away a seat that joined late, and leave its player.
  const bool seated = std::ranges::count(game.settings().seats(), game.seat(), &v1::Seat::id) > 0;
  if (!seated && !game.seat().empty()) {
    return Refuse("NO_SEAT", "a correction has taken your seat away")
        .Try("asking a referee to give it back");
  }
  if (!seated && verb.info.giver == v1::GIVER_SEAT) {
    return Refuse("NO_SEAT", "it is given by one of the campaign's seats")
        .TryTyping("muster status");
  }
  if (verb.info.giver != v1::GIVER_ANYONE) RETURN_IF_ERROR(CheckNotOut(game, game.seat()));
  if (verb.available != nullptr) RETURN_IF_ERROR(verb.available(game));
  for (const auto& part : game.parts().all()) RETURN_IF_ERROR(part->Permit(game, verb));
  return absl::OkStatus();
}

absl::Status Permit(const Verb& verb, const Message& command, const GameView& game) {
  RETURN_IF_ERROR(CheckAvailable(verb, game));
  return CheckCommand(verb, command, game);
}

absl::Status CheckCommand(const Verb& verb, const Message& command, const GameView& game) {
  RETURN_IF_ERROR(common::CheckCommander(game, command));
  return verb.check(game, command);
}

}  // namespace muster::rules
