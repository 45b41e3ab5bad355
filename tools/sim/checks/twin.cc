#include "sim/checks/twin.h"

#include <algorithm>
#include <vector>

#include "base/arguments.h"
#include "base/status.h"
#include "muster/v1/options.pb.h"
#include "sim/checks/failure.h"
#include "text/proto_names.h"

namespace muster::sim {
namespace {

// Of an entry, or of a sealed order in one.
v1::Order CommandOf(const auto& entry) {
  v1::Order command;
  command.set_verb(entry.verb());
  command.set_seat(entry.actor().seat());
  *command.mutable_arguments() = entry.arguments();
  return command;
}

std::vector<const google::protobuf::FieldDescriptor*> FieldsOf(const v1::ShownEntry& entry) {
  const auto envelope = Unpack(entry.command());
  const auto* verb = envelope == nullptr ? nullptr : ChosenMember(*envelope);
  if (verb == nullptr) return {};
  std::vector<const google::protobuf::FieldDescriptor*> fields(verb->message_type()->field_count());
  for (int f = 0; f < std::ssize(fields); ++f) fields[f] = verb->message_type()->field(f);
  return fields;
}

}  // namespace

absl::Status Twin::Try(const v1::ShownEntry& entry, const Rolls& rolls) {
  campaign_->set_now(absl::FromUnixSeconds(entry.time().seconds()));
  const Member& giver = campaign_->MemberCalled(entry.actor().member());
  if (v1::Command own; entry.command().UnpackTo(&own)) {
    v1::AdjustRequest request;
    if (own.has_adjust()) *request.mutable_posting() = own.adjust();
    if (own.has_change_settings()) *request.mutable_settings() = own.change_settings();
    return Adjust(giver, request).status();
  }
  if (std::ranges::count(rolls, v1::ROLL_SOURCE_TYPED, &v1::Roll::source) == 0) {
    ASSIGN_OR_RETURN(const v1::Form form, FormOf(giver, CommandOf(entry)));
    absl::Status given = Submit(giver, CommandOf(entry), form.override()).status();
    // An amendment leaves gaps among the ids that the server assigns, and only a referee may skip
    // one. A report that they give for that reason is then theirs to replace.
    const bool skips_id = DetailOf(given).reason() == "ASSIGNED" && !form.has_problem();
    const bool replaces_theirs = skipped_id_ && form.problem().reason() == "NOT_YOUR_REPORT";
    if (!skips_id && !replaces_theirs) return given;
    skipped_id_ = true;
    return Submit(campaign_->referee(), CommandOf(entry), form.override()).status();
  }
  v1::SubmitRequest request;
  v1::Submission& submission = *request.add_submissions();
  *submission.mutable_order() = CommandOf(entry);
  for (const v1::Roll& roll : rolls) submission.mutable_dice()->MergeFrom(roll.faces());
  return campaign_->referee().session.Submit(request).status();
}

bool Twin::TakesAsStored(v1::ShownEntry entry) {
  // A field that is sent blank is not inferred.
  for (const google::protobuf::FieldDescriptor* field : FieldsOf(entry)) {
    if (field->has_presence() && !field->options().GetExtension(v1::names).empty() &&
        std::ranges::count(entry.arguments(), field->name(), &v1::Argument::key) == 0)
      *entry.add_arguments() = MakeArgument(field->name(), "");
  }
  return Try(entry, {}).ok();
}

absl::Status Twin::Repeat(const v1::ShownEntry& entry, const Rolls& rolls) {
  for (const v1::ShownOrder& sealed : entry.orders()) {
    const Member& giver = campaign_->MemberCalled(sealed.actor().member());
    follows_ = follows_ && Submit(giver, CommandOf(sealed), /*override=*/false).ok();
  }
  if (!follows_) return absl::OkStatus();
  absl::Status given = Try(entry, rolls);
  if (given.ok()) return given;
  return CheckFailed("#", entry.number(), " (", entry.verb(),
                     ") is refused when play is repeated from the start: ", given.message());
}

void TakeAssignedFields(const v1::ShownEntry& written, v1::ShownEntry& entry) {
  for (const google::protobuf::FieldDescriptor* field : FieldsOf(written)) {
    const auto assigned = std::ranges::find(written.arguments(), field->name(), &v1::Argument::key);
    if (!field->options().GetExtension(v1::assigned) || assigned == written.arguments().end())
      continue;
    const auto own =
        std::ranges::find(*entry.mutable_arguments(), field->name(), &v1::Argument::key);
    (own == entry.mutable_arguments()->end() ? *entry.add_arguments() : *own) = *assigned;
  }
}

}  // namespace muster::sim
