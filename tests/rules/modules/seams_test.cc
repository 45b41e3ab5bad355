// What the modules offer to a rule system that has teams, leaders, rivers and hungry goblins. The
// test stands in for that system, on Storm's map.

#include <deque>

#include "base/settings_file.h"
#include "rules/kit/battles/battles.h"
#include "rules/modules/casualties/casualties.h"
#include "rules/modules/fixture.h"
#include "rules/modules/veterans/veterans.h"
#include "rules/modules/weather/weather.h"
#include "rules/rulebook.h"
#include "rules/storm/storm.h"
#include "support/requests.h"

namespace muster::rules {
namespace {

using test::InRows;
using test::Lines;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

std::vector<std::unique_ptr<Part>> BenchParts() {
  std::vector<std::unique_ptr<Part>> parts;
  for (const PartInfo& part :
       {storm::Registration().part, battles::Registration(), weather::Registration(),
        casualties::Registration(), veterans::Registration()}) {
    parts.push_back(part.make());
  }
  return parts;
}

class Seams : public testing::Test, public Decision {
 protected:
  void SetUp() override {
    const std::vector<Preset>& presets = BuiltIn().presets();
    const auto storm = std::ranges::find(presets, "storm-of-chaos", &Preset::id);
    v1::Settings settings = ReadSettings(storm->toml, presets).value();
    ASSERT_TRUE(ChangeSettings(test::ArgumentsFrom("calendar.scale=weekly"), settings).ok());
    ledger_state_.settings = std::make_shared<const v1::Settings>(settings);
    ASSERT_TRUE(parts_.Configure(settings).ok());
    for (const auto& part : parts_.all()) part->Start(update_);
    ledger_state_.turn = 1;
  }

  const Context& context() const override { return context_; }
  int Roll(Dice dice, const Purpose&, const std::string&, const v1::Audience&) override {
    int sum = 0;
    for (int die = 0; die < dice.count; ++die, faces_.pop_front()) sum += faces_.at(0);
    return sum;
  }
  void Emit(const google::protobuf::Message& event, const v1::Audience&,
            const Postings& postings) override {
    EXPECT_TRUE(ledger_state_.books.Post({postings.begin(), postings.end()}).ok());
    ASSERT_TRUE(parts_.Apply(event, ledger_state_.turn).ok());
    told_.push_back(parts_.OwnerOf(event)->Describe(event, update_).sentence);
  }
  void Reveal() override {}
  void OpenDispute(const std::string&) override {}

  void Do(const std::string& seat, const std::string& verb_name, const std::string& fields) {
    v1::Order order;
    order.set_verb(verb_name);
    *order.mutable_arguments() = test::ArgumentsFrom(fields);
    GameUpdate update = update_.As(seat);
    const Verb& verb = *parts_.FindVerb(order).value();
    const PartialCommand given = PartialCommand::From(order, verb, update).value();
    ASSERT_EQ(verb.check(update, given.command()), absl::OkStatus());
    verb.perform(update, given.command());
  }
  void File(const Lines& units) {
    Do("empire", "roster", "army=reikland" + InRows("units", units));
  }

  ArmyInfo Army(const std::string& id) const { return update_.map().FindArmy(id).value(); }
  const casualties::Casualties& Rosters() const { return casualties::Casualties::In(update_); }
  // Each as "id models points".
  Lines TroopsOf(const std::string& army) const {
    Lines lines;
    for (const RosterUnit& unit : Rosters().UnitsIn(army).value_or(std::vector<RosterUnit>())) {
      if (unit.models > 0)
        lines.push_back(absl::StrCat(unit.id, " ", unit.models, " ", unit.points));
    }
    return lines;
  }
  veterans::Honours HonoursOf(const std::string& army) const {
    return veterans::Veterans::In(update_).HonoursOf(veterans::UnitsOf(update_, army).at(0));
  }

  Parts parts_{BenchParts(), BuiltIn()};
  LedgerState ledger_state_;
  Context context_{ledger_state_};
  GameUpdate update_{parts_, *this};
  std::deque<int> faces_;
  Lines told_;
};

TEST_F(Seams, WizardsRankByTheirLevel) {
  File({"name=A models=1 points=9 wizard_level=1", "name=B models=1 points=9 wizard_level=2",
        "name=C models=1 points=9 wizard_level=3", "name=D models=1 points=9 rank=general",
        "name=E models=5 points=9 rank=champion leadership=8 light_cavalry=true"});
  const std::vector<RosterUnit> troops = Rosters().UnitsIn("reikland").value();
  std::vector<Rank> ranks;
  std::ranges::transform(troops, std::back_inserter(ranks), &RosterUnit::rank);
  EXPECT_THAT(ranks, ElementsAre(Rank::kNone, Rank::kChampion, Rank::kHero, Rank::kGeneral,
                                 Rank::kChampion));
  EXPECT_EQ(troops.back().leadership, 8);
  EXPECT_TRUE(troops.back().light_cavalry);
  EXPECT_EQ(Rosters().HasCavalry("reikland"), true);
  EXPECT_FALSE(Rosters().UnitsIn("middenlanders").has_value());
}

TEST_F(Seams, ReassignedModelsTakeTheirCostAndAWholeUnitItsHonours) {
  File({"name=Knights models=3 points=100"});
  Do("empire", "elite", "army=reikland unit=knights rerolls=2");
  EXPECT_EQ(Rosters().Reassign(update_, {{"reikland", "knights", 3}}, Army("middenlanders")), 100);
  EXPECT_THAT(TroopsOf("reikland"), IsEmpty());
  EXPECT_EQ(HonoursOf("middenlanders").rerolls, 2);

  for (int time = 0; time < 2; ++time) {
    EXPECT_EQ(Rosters().Reassign(update_, {{"middenlanders", "knights", 1}}, Army("reikland")), 33);
  }
  EXPECT_THAT(TroopsOf("reikland"), ElementsAre("knights 2 66"));
  EXPECT_THAT(TroopsOf("middenlanders"), ElementsAre("knights 1 34"));
  EXPECT_EQ(HonoursOf("reikland").rerolls, 0);
}

TEST_F(Seams, WarMachinesItemsAndStandardsAreNotFood) {
  File({"name=Goblins models=20 points=100 inedible=10 items.0.name=Banner items.0.points=50",
        "name=Lobber models=1 points=90 war_machine=true"});
  EXPECT_EQ(Rosters().FoodIn({{"reikland", "goblins", 5}}), 10);
  const std::vector<battles::Fallen> all = {{"reikland", "goblins", 20}, {"reikland", "lobber", 1}};
  EXPECT_EQ(Rosters().FoodIn(all), 40);
  EXPECT_EQ(Rosters().CostOf(all), 190);
}

TEST_F(Seams, AnEatenModelRollsFourDiceAndWeeklyWaitsTwiceAsLong) {
  File({"name=Goblins models=20 points=40"});
  faces_ = {6, 6, 6, 6};
  EXPECT_EQ(Rosters().Eat(update_, "supper", Army("reikland"), {{"reikland", "goblins", 1}}), 2);
  EXPECT_EQ(Rosters().ReplacementsOf("empire")[0].ready_turn, 1 + 48);
  EXPECT_THAT(TroopsOf("reikland"), ElementsAre("goblins 19 38"));
}

TEST_F(Seams, WholeModelsRollForEachWoundOutsideABattle) {
  File({"name=Ogres models=2 points=80 wounds=3"});
  faces_ = {6, 6, 6, 1, 1, 1};
  Rosters().RollCasualties(update_, "sewers", Army("reikland"), {{"reikland", "ogres", 1}});
  EXPECT_EQ(Rosters().Eliminated("sewers", "reikland"), 40);

  faces_ = {2, 2, 2};
  Rosters().WipeOut(update_, "overrun", Army("reikland"));
  EXPECT_EQ(Rosters().Eliminated("overrun", "reikland"), 40);
  EXPECT_EQ(Rosters().ReplacementsOf("empire")[1].ready_turn, 1 + 12);
}

TEST_F(Seams, AnOverrunCountsAsWon) {
  File({"name=Knights models=3 points=100"});
  veterans::Veterans::In(update_).Overran(update_, Army("reikland"), "overrun");
  EXPECT_EQ(HonoursOf("reikland").won, 1);
}

TEST_F(Seams, TeamMatesWinTogetherAndShareTheirNecromancers) {
  File({"name=Skeletons models=10 points=80 undead=true"});
  Do("chaos", "roster",
     "army=swords-of-chaos" + InRows("units", {"name=Liche models=1 points=90 necromancer=true"}));
  const battles::Battles& battles = battles::Battles::In(update_);
  battles.Open(update_, "altdorf",
               {{"chaos", {"swords-of-chaos"}, "pact"}, {"empire", {"reikland"}, "pact"}});
  Do("chaos", "report", "battle=altdorf winner=chaos");
  Do("empire", "confirm", "battle=altdorf fallen.0.unit=skeletons fallen.0.models=1");
  faces_ = {4};
  battles.Count(update_, "altdorf-turn-1");
  EXPECT_THAT(told_, Contains(HasSubstr("a win for Chaos and the Empire")));
  EXPECT_THAT(told_, Contains("Chaos and the Empire win the battle at Altdorf."));
  EXPECT_EQ(HonoursOf("reikland").won, 1);
  EXPECT_THAT(TroopsOf("reikland"), ElementsAre("skeletons 10 80"));
}

TEST_F(Seams, RainFloodsStreamsAndSnowFreezesThem) {
  // In spring a double 1 is heavy rain, and after that snow.
  for (const auto& [flooded, frozen, reach] : {std::tuple{true, false, 0}, {false, true, 0}}) {
    faces_ = {1, 1};
    parts_.Find<weather::Weather>()->StartTurn(update_);
    EXPECT_EQ(update_.movement().flooded, flooded);
    EXPECT_EQ(update_.movement().frozen, frozen);
    EXPECT_EQ(update_.movement().supply_reach.value_or(0), reach);
  }
  ledger_state_.turn = 41;  // Winter.
  faces_ = {1, 1};
  parts_.Find<weather::Weather>()->StartTurn(update_);
  EXPECT_TRUE(update_.movement().frozen);
  EXPECT_EQ(update_.movement().supply_reach, 2);
}

}  // namespace
}  // namespace muster::rules
