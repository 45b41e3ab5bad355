// Sealed orders in words and in the view.

#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "rules/kit/sealed_orders/orders.h"
#include "rules/kit/sealed_orders/trial.h"
#include "rules/kit/view/builders.h"
#include "text/english.h"
#include "text/labels.h"
#include "text/names.h"

namespace muster::rules::orders {
namespace {

using absl::StrCat;

// "move army=north-army to=0306".
std::string Spelled(const google::protobuf::Any& command) {
  const auto envelope = Unpack(command);
  const google::protobuf::FieldDescriptor* verb = envelope ? ChosenMember(*envelope) : nullptr;
  if (verb == nullptr) return "an order";
  std::string text = VerbIn(*envelope);
  for (const auto& field : ArgumentsOf(envelope->GetReflection()->GetMessage(*envelope, verb))) {
    absl::StrAppend(&text, " ", field.key(), "=", field.value());
  }
  return text;
}

// The name of an army that is not on the map, because another sealed order is to make it. Its id is
// its seat's and then its name.
std::string NewArmyName(const GameView& game, const std::string& army) {
  for (const std::string& seat : game.Seats()) {
    absl::string_view rest = army;
    if (!absl::ConsumePrefix(&rest, seat + "-")) continue;
    for (const Order& order : Orders::In(game).SealedBy(seat)) {
      for (const v1::Argument& field : ArgumentsOf(order.command())) {
        if (field.key() == "name" && IdFrom(field.value()) == rest) return field.value();
      }
    }
    return Titled(absl::StripPrefix(rest, "-"));
  }
  return Titled(army);
}

std::string WithNewArmiesNamed(const GameView& game, const google::protobuf::Message& order,
                               const std::string& words) {
  std::map<std::string, std::string> names;
  for (const v1::Argument& field : ArgumentsOf(order)) {
    const std::string& army = field.value();
    if ((field.key() == "army" || field.key() == "into") && game.map().ArmyName(army) == army)
      names[army] = NewArmyName(game, army);
  }
  return absl::StrReplaceAll(words, names);
}

// "The Army of the North to move to 0306", "raise Guard at 0906, 1,000 points".
std::string Worded(const google::protobuf::Any& command, const GameView& game) {
  const auto envelope = Unpack(command);
  const google::protobuf::FieldDescriptor* verb = envelope ? ChosenMember(*envelope) : nullptr;
  if (verb == nullptr) return "an order";
  const google::protobuf::Message& order = envelope->GetReflection()->GetMessage(*envelope, verb);
  if (const absl::StatusOr<const Verb*> known = game.parts().FindVerb(order); known.ok()) {
    if (std::string own = (*known)->words(game, order); !own.empty())
      return WithNewArmiesNamed(game, order, own);
  }
  std::string text = absl::StrReplaceAll(VerbIn(*envelope), {{"-", " "}});
  for (const auto& field : ArgumentsOf(order)) {
    const std::string& key = field.key();
    const std::string& value = field.value();
    if (int64_t number = 0; key == "army") {
      text = StrCat(game.map().ArmyName(value), " to ", text);
    } else if (key == "name") {
      absl::StrAppend(&text, " ", value);
    } else if (key == "into") {
      absl::StrAppend(&text, " into ", game.map().ArmyName(value));
    } else if (key == "to" || key == "at") {
      absl::StrAppend(&text, " ", key, " ", value);
    } else if (key.ends_with('s') && absl::SimpleAtoi(value, &number)) {
      absl::StrAppend(&text, ", ", Count(number, key.substr(0, key.size() - 1)));
    } else if (value != "false") {
      absl::StrAppend(&text, ", ", KeyInWords(value == "true" ? key : value));
    }
  }
  return WithNewArmiesNamed(game, order, text);
}

std::string Who(const GameView& game, const std::string& seat) {
  return Capitalised(game.NameOf(seat));
}

Description DescriptionOf(const pb::OrdersAsked&, const GameView&) { return {}; }

Description DescriptionOf(const pb::OrderSealed& sealed, const GameView& game) {
  return {StrCat(WithVerb(Who(game, sealed.seat()), "seals order "),
                 Orders::In(game).SealedBy(sealed.seat()).size(), ": ",
                 Worded(sealed.command(), game), ".",
                 sealed.warning().empty() ? "" : StrCat(" It ", sealed.warning(), "."))};
}

Description DescriptionOf(const pb::OrderCancelled& cancelled, const GameView& game) {
  return {StrCat(WithVerb(Who(game, cancelled.seat()), "takes back: "),
                 Worded(cancelled.command(), game), ".")};
}

Description DescriptionOf(const pb::Readied& readied, const GameView& game) {
  return {
      WithVerb(Who(game, readied.seat()), readied.ready() ? "is ready." : "is no longer ready.")};
}

Description DescriptionOf(const pb::DeadlineMoved& moved, const GameView&) {
  return {DeadlineMovedSentence("the sealed orders", moved)};
}

Description DescriptionOf(const pb::Excused&, const GameView&) { return {}; }

Description DescriptionOf(const pb::OrdersOpened& opened, const GameView& game) {
  std::vector<std::string> silent;
  for (const std::string& seat : opened.silent()) silent.push_back(game.NameOf(seat));
  return {silent.empty() ? "The orders open."
                         : StrCat("The orders open, without waiting for ", Listed(silent), ".")};
}

Description DescriptionOf(const pb::OrderLapsed& lapsed, const GameView& game) {
  return {StrCat(Possessive(Who(game, lapsed.seat())), " order (", Worded(lapsed.command(), game),
                 ") lapses: ", lapsed.refusal().sentence(), ".")};
}

}  // namespace

Description Orders::DescribeEvent(const pb::Event& event, const GameView& game) {
  return Visit(event, [&](const auto& what) { return DescriptionOf(what, game); });
}

void Orders::Render(const GameView& game, v1::View& view) const {
  Table table(view, "orders", "Sealed orders",
              {column::kSeat, NumberColumn("order"), "command", "warning"},
              v1::TABLE_ROLE_SEALED_ORDERS);
  table.Headline();
  for (const auto& [seat, orders] : state().sealed) {
    if (!game.viewer().Sees(Only(seat))) continue;  // The filter would drop these rows.
    const Trial trial(game, seat);
    for (size_t i = 0; i < orders.size(); ++i) {
      const auto& [verdict, warning] = trial.verdicts()[i];
      table.Add(StrCat(seat, "/", i + 1),
                {SeatCell(game, seat), NumberCell(static_cast<int64_t>(i) + 1),
                 IdCell(Spelled(orders[i].packed()), Capitalised(Worded(orders[i].packed(), game))),
                 TextCell(verdict.ok() ? Capitalised(warning)
                                       : StrCat("It will lapse: ", verdict.message()))},
                Only(seat));
    }
  }
}

std::string InWords(const google::protobuf::Any& command, const GameView& game) {
  return Worded(command, game);
}

void Orders::Await(const GameView& game, const std::string& what,
                   const std::vector<std::string>& verbs, v1::View& view) const {
  for (const std::string& seat : game.Seats()) {
    if (!state().awaited.contains(seat)) continue;
    v1::Waiting& waiting = rules::Await(view, seat, what + ", and say ready", {});
    for (const std::string& verb : verbs) waiting.add_verbs(verb);
    if (state().step == pb::STEP_CHOICE) waiting.add_verbs("remain");
    waiting.add_verbs("ready");
    const auto own = state().late.find(seat);
    ShowDue(game, own == state().late.end() ? state().due : own->second, waiting);
  }
}

}  // namespace muster::rules::orders
