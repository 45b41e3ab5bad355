// Sealed orders in words and in the view.

#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "base/words.h"
#include "rules/kit/drawing.h"
#include "rules/kit/orders/orders.h"
#include "rules/kit/orders/rehearsal.h"

namespace muster::rules::orders {
namespace {

using absl::StrCat;

// "move army=north-army to=0306".
std::string Spelled(const google::protobuf::Any& command) {
  const auto envelope = Unpack(command);
  const google::protobuf::FieldDescriptor* verb = envelope ? ChosenMember(*envelope) : nullptr;
  if (verb == nullptr) return "an order";
  std::string text = IdOf(*verb);
  for (const auto& field : ArgumentsOf(envelope->GetReflection()->GetMessage(*envelope, verb))) {
    absl::StrAppend(&text, " ", field.key(), "=", field.value());
  }
  return text;
}

// "The Army of the North to move to 0306", "raise Guard at 0906, 1,000 points".
std::string Worded(const google::protobuf::Any& command, const Scene& scene) {
  const auto envelope = Unpack(command);
  const google::protobuf::FieldDescriptor* verb = envelope ? ChosenMember(*envelope) : nullptr;
  if (verb == nullptr) return "an order";
  const google::protobuf::Message& order = envelope->GetReflection()->GetMessage(*envelope, verb);
  for (const Verb& known : scene.parts().verbs()) {
    if (known.type != order.GetDescriptor()) continue;
    if (std::string own = known.words(scene, order); !own.empty()) return own;
  }
  std::string text = absl::StrReplaceAll(IdOf(*verb), {{"-", " "}});
  for (const auto& field : ArgumentsOf(order)) {
    const std::string& key = field.key();
    const std::string& value = field.value();
    if (int64_t number = 0; key == "army") {
      text = StrCat(scene.host().ArmyName(value), " to ", text);
    } else if (key == "name") {
      absl::StrAppend(&text, " ", value);
    } else if (key == "into") {
      absl::StrAppend(&text, " into ", scene.host().ArmyName(value));
    } else if (key == "to" || key == "at") {
      absl::StrAppend(&text, " ", key, " ", value);
    } else if (key.ends_with('s') && absl::SimpleAtoi(value, &number)) {
      absl::StrAppend(&text, ", ", Count(number, key.substr(0, key.size() - 1)));
    } else if (value != "false") {
      absl::StrAppend(&text, ", ", value == "true" ? key : value);
    }
  }
  return text;
}

std::string Who(const Scene& scene, const std::string& seat) {
  return Capitalised(scene.NameOf(seat));
}

Words Say(const pb::OrdersAsked&, const Scene&) { return {}; }

Words Say(const pb::OrderSealed& sealed, const Scene& scene) {
  return {StrCat(Who(scene, sealed.seat()), " seals order ",
                 Orders::In(scene).SealedBy(sealed.seat()).size(), ": ",
                 Worded(sealed.command(), scene), ".",
                 sealed.warning().empty() ? "" : StrCat(" It ", sealed.warning(), "."))};
}

Words Say(const pb::OrderCancelled& cancelled, const Scene& scene) {
  return {StrCat(Who(scene, cancelled.seat()), " takes back: ", Worded(cancelled.command(), scene),
                 ".")};
}

Words Say(const pb::Readied& readied, const Scene& scene) {
  return {Who(scene, readied.seat()) + (readied.ready() ? " is ready." : " is no longer ready.")};
}

Words Say(const pb::Excused&, const Scene&) { return {}; }

Words Say(const pb::OrdersOpened& opened, const Scene& scene) {
  std::vector<std::string> silent;
  for (const std::string& seat : opened.silent()) silent.push_back(scene.NameOf(seat));
  return {silent.empty() ? "The orders open."
                         : StrCat("The orders open, without waiting for ", Listed(silent), ".")};
}

Words Say(const pb::OrderLapsed& lapsed, const Scene& scene) {
  return {StrCat(Possessive(Who(scene, lapsed.seat())), " order (", Worded(lapsed.command(), scene),
                 ") lapses: ", lapsed.refusal().sentence(), ".")};
}

}  // namespace

Words Orders::Tell(const pb::Event& event, const Scene& scene) {
  return Events::Visit(event, [&](const auto& what) { return Say(what, scene); });
}

void Orders::Draw(const Scene& scene, v1::View& view) const {
  Table table(view, "orders", "Sealed orders", {"seat", "order", "command", "warning"});
  table.Headline();
  for (const auto& [seat, orders] : state().sealed) {
    if (!scene.viewer().Sees(Only(seat))) continue;  // The filter would drop these rows.
    const Rehearsal rehearsal(scene, seat);
    for (size_t i = 0; i < orders.size(); ++i) {
      const auto& [verdict, warning] = rehearsal.verdicts()[i];
      table.Add(
          StrCat(seat, "/", i + 1),
          {SeatCell(scene, seat), NumberCell(static_cast<int64_t>(i) + 1),
           IdCell(Spelled(orders[i].packed()), Capitalised(Worded(orders[i].packed(), scene))),
           TextCell(verdict.ok() ? Capitalised(warning)
                                 : StrCat("It will lapse: ", verdict.message()))},
          Only(seat));
    }
  }
}

void Orders::Await(const Scene& scene, const std::string& what, v1::View& view) const {
  for (const std::string& seat : scene.Seats()) {
    if (!state().awaited.contains(seat)) continue;
    v1::Waiting& waiting = rules::Await(view, seat, what + ", and say ready", {"ready"});
    if (state().step == pb::STEP_CHOICE) waiting.add_verbs("remain");
    ShowDue(scene, state().due, waiting);
  }
}

}  // namespace muster::rules::orders
