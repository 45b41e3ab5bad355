#include "rules/storm/fixture.h"

#include "muster/v1/view.pb.h"

namespace muster::test {

StormCampaign::StormCampaign(const std::string& modules, const std::string& settings)
    : Campaign({.preset = "storm-of-chaos", .modules = modules, .settings = settings}) {}

void StormCampaign::Begin(int chaos_cp, int empire_cp) {
  const v1::View view = View();
  Faces dice;
  if (std::ranges::count(view.tables(), "weather", &v1::Table::key) > 0) dice = {4, 4};
  for (const std::string seat : {"chaos", "empire"}) {
    dice.push_back(3);
    for (const v1::Place& place : view.map().places()) {
      if (place.owner() == seat && std::ranges::count(place.notes(), "+1 CP on 4+") > 0) {
        dice.push_back(1);
      }
    }
  }
  dice.insert(dice.end(), {6, 1});
  Do("referee", "begin-turn", dice);
  SetBalance("cp:empire", empire_cp);
  SetBalance("cp:chaos", chaos_cp);
}

void StormCampaign::PassAll() {
  while (Phase() == "spending") Do(Go(), "pass");
}

void StormCampaign::IdleThrough(int turn) {
  PassAll();
  while (View().turn() < turn) {
    Begin();
    PassAll();
  }
}

void StormCampaign::Put(const std::string& army, const std::string& territory) {
  Override("set-position army=" + army + " at=" + territory);
}

void StormCampaign::Give(const std::string& seat, const Lines& territories) {
  const std::string order = "set-owner owner=" + seat + " territory=";
  for (const std::string& territory : territories) Override(order + territory);
}

void StormCampaign::AttackAltdorf() {
  Put("swords-of-chaos", "altdorf");
  Begin();
  PassAll();
}

void StormCampaign::Fight(const std::string& battle, const std::string& winner, const Faces& dice) {
  Do("chaos", "report battle=" + battle + " winner=" + winner);
  Do("empire", "confirm battle=" + battle, dice);
}

std::string StormCampaign::Army(const std::string& army) const {
  const std::string at = Cell("armies", army, "at");
  return (at.empty() ? "" : at + " ") + Cell("armies", army, "status");
}

std::string StormCampaign::Territory(const std::string& territory) const {
  const std::string owner = Cell("territories", territory, "owner");
  return (owner.empty() ? "unclaimed" : owner) + " DV" + Cell("territories", territory, "defence");
}

std::string StormCampaign::Go() const { return View().waiting().at(0).seat(); }

Lines StormCampaign::Sheet(const std::string& seat) const {
  const std::string before = " | " + seat + " | ";
  Lines lines;
  for (const std::string& row : Rows("sheets")) {
    const size_t at = row.find(" | ");
    if (row.compare(at, before.size(), before) == 0)
      lines.push_back(row.substr(at + before.size()));
  }
  return lines;
}

}  // namespace muster::test
