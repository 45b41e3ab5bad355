#include "base/arguments.h"

#include <gtest/gtest.h>

#include "absl/strings/str_split.h"
#include "base/settings.h"
#include "muster/march/v1/commands.pb.h"
#include "muster/refusal.h"
#include "muster/v1/entry.pb.h"
#include "muster/v1/form.pb.h"

namespace muster {
namespace {

// From "key=value key=value".
Arguments Typed(const std::string& line) {
  Arguments arguments;
  for (const absl::string_view word : absl::StrSplit(line, ' ')) {
    const std::pair<std::string, std::string> parts = absl::StrSplit(word, '=');
    arguments.Add(MakeArgument(parts.first, parts.second));
  }
  return arguments;
}

// The message as text once the line is set, or the refusal's reason.
template <typename Message>
std::string After(const std::string& line, Message message = {}) {
  const absl::Status set = SetArguments(Typed(line), message);
  return set.ok() ? message.ShortDebugString() : DetailOf(set).reason();
}

v1::Settings ThreeSeats() {
  v1::Settings settings;
  for (const char* id : {"north", "east", "south"}) settings.add_seats()->set_id(id);
  return settings;
}

TEST(Arguments, SetEveryKindOfField) {
  EXPECT_EQ(
      After<v1::Roll>("Seeded-At=1,100 faces=4,2 source=Typed audience.everyone=true label=x"),
      R"(label: "x" faces: 4 faces: 2 source: ROLL_SOURCE_TYPED seeded_at: 1100 )"
      R"(audience { everyone: true })");
}

TEST(Arguments, RefuseBadValuesAndKeys) {
  for (const char* number : {"ten", "1.5", "1,10", "99999999999999999999"}) {
    EXPECT_EQ(After<v1::Roll>(absl::StrCat("count=", number)), "NOT_A_NUMBER") << number;
  }
  EXPECT_EQ(After<v1::Roll>("count=1000000001"), "OUT_OF_RANGE");
  EXPECT_EQ(After<v1::Roll>("count=-1000000001"), "OUT_OF_RANGE");
  EXPECT_EQ(After<v1::Roll>("audience.everyone=maybe"), "NOT_A_FLAG");
  EXPECT_EQ(After<v1::Roll>("source=unspecified"), "UNKNOWN_NAME");
  EXPECT_EQ(After<v1::Roll>("label=caf\xC3"), "BAD_TEXT");
  EXPECT_EQ(After<v1::Roll>("count=1 Count=2"), "REPEATED_KEY");
  EXPECT_EQ(After<v1::Roll>("count.more=1"), "BAD_KEY");
  EXPECT_EQ(After<v1::Roll>("audience=all"), "BAD_KEY");
  EXPECT_EQ(After<v1::Roll>("=1"), "UNKNOWN_NAME");
}

TEST(Arguments, ARefusalNamesTheKey) {
  v1::Roll roll;
  const v1::Refusal refusal = DetailOf(SetArguments(Typed("sids=6"), roll));
  EXPECT_EQ(refusal.field(), "sids");
  EXPECT_EQ(refusal.hint(), "sides");
  v1::Settings settings;
  EXPECT_EQ(DetailOf(SetArguments(Typed("seats.3.id=d seats.0.id=a"), settings)).sentence(),
            "row 2 of the seats is missing");
}

TEST(Arguments, RowsComeInAnyOrderButWithNoGap) {
  EXPECT_EQ(After<v1::Settings>("seats.1.id=b seats.0.id=a"),
            R"(seats { id: "a" } seats { id: "b" })");
  EXPECT_EQ(After<v1::Settings>("seats.1.id=b"), "BAD_KEY");
  EXPECT_EQ(After<v1::Settings>("seats.500.id=b"), "OUT_OF_RANGE");
  EXPECT_EQ(After<v1::Settings>("seats.-1.id=b"), "OUT_OF_RANGE");
}

TEST(Arguments, RowsKeepTheirNumbersWhileOthersAreRemoved) {
  EXPECT_EQ(After("seats.0= seats.2.name=S seats.East=", ThreeSeats()),
            R"(seats { id: "south" name: "S" })");
  EXPECT_EQ(After("seats= seats.1=", ThreeSeats()), "");
}

TEST(Arguments, AreReadBackFromAMessage) {
  v1::Field field;
  ASSERT_TRUE(SetArguments(Typed("type=group max=3 rows.0.fields.0.key=a rows.0.fields.1.min=-2 "
                                 "choices.0.audience.seats=red,blue"),
                           field)
                  .ok());
  v1::Field again;
  ASSERT_TRUE(SetArguments(ArgumentsOf(field), again).ok());
  EXPECT_EQ(again.DebugString(), field.DebugString());
  EXPECT_EQ(again.rows(0).fields(1).min(), -2);
}

TEST(Arguments, AnEmptyRowIsReadBack) {
  march::v1::Plan plan;
  ASSERT_TRUE(SetArguments(Typed("steps.0.to= steps.1.mp=2 steps.2.to="), plan).ok());
  march::v1::Plan again;
  ASSERT_TRUE(SetArguments(ArgumentsOf(plan), again).ok());
  EXPECT_EQ(again.ShortDebugString(), "steps { } steps { mp: 2 } steps { }");
}

TEST(Arguments, AnEnvelopeIsOpenedByItsTypeName) {
  v1::Command command;
  EXPECT_EQ(ChosenMember(command), nullptr);
  command.mutable_change_settings();
  google::protobuf::Any packed;
  packed.PackFrom(command);
  EXPECT_EQ(IdOf(*ChosenMember(*Unpack(packed))), "change-settings");
  packed.set_value("\xFF");
  EXPECT_EQ(Unpack(packed), nullptr);
  packed.set_type_url("type.googleapis.com/muster.future.v1.Command");
  EXPECT_EQ(Unpack(packed), nullptr);
}

TEST(Settings, ChangeByPathButNotTheSystemOrModules) {
  v1::Settings settings = ThreeSeats();
  ASSERT_TRUE(ChangeSettings(Typed("physical-dice=never seats.east.name=Cathay"), settings).ok());
  EXPECT_EQ(settings.physical_dice(), v1::PHYSICAL_DICE_NEVER);
  EXPECT_EQ(SeatName(settings, "east"), "Cathay");
  EXPECT_EQ(MatchSeat(settings, "cathay").value_or(""), "east");
  for (const char* line : {"system=other", "modules=weather"}) {
    EXPECT_EQ(DetailOf(ChangeSettings(Typed(line), settings)).reason(), "UNKNOWN_NAME");
  }
}

}  // namespace
}  // namespace muster
