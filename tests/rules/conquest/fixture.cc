#include "rules/conquest/fixture.h"

#include <map>

#include "absl/strings/str_cat.h"
#include "support/requests.h"

namespace muster::test {

Options OptionsFor(const ConquestSetup& start) {
  std::string settings;
  const auto add_row = [&](const char* table, int row, const Lines& keys, const Lines& values) {
    for (size_t i = 0; i < std::min(keys.size(), values.size()); ++i) {
      absl::StrAppend(&settings, "conquest.", table, ".", row, ".", keys[i], "=", values[i], " ");
    }
  };
  std::map<std::string, Lines> hexes;
  for (int row = 0; const std::string& line : start.armies) {
    Lines army = WordsOf(line);
    if (army.back() == "cavalry") army.back() = "true";
    add_row("armies", row++, {"seat", "name", "at", "points", "cavalry"}, army);
    hexes[army.at(2)] = {army.at(2)};
  }
  for (int row = 0; const char* line : {"north 0101", "east 1201", "south 1212", "west 0112"}) {
    add_row("countries", row++, {"id", "home"}, WordsOf(line));
    hexes.erase(WordsOf(line).back());
  }
  for (const std::string& line : start.hexes) hexes[WordsOf(line).front()] = WordsOf(line);
  for (int row = 0; auto& [id, hex] : hexes) {
    if (hex.size() == 1) hex.emplace_back("plains");
    add_row("hexes", row++, {"id", "terrain", "owner"}, hex);
  }
  return {
      .preset = "hex-conquest", .modules = start.modules, .settings = settings + start.settings};
}

void ConquestCampaign::Move(const std::string& army, const std::string& to) {
  Do(army.substr(0, army.find('-')), absl::StrCat("move army=", army, " to=", to));
}

void ConquestCampaign::March(const Lines& moves, const Faces& dice) {
  Begin();
  for (const std::string& move : moves) Move(WordsOf(move).front(), WordsOf(move).back());
  Close(dice);
}

void ConquestCampaign::Idle(int turns) {
  for (int turn = 0; turn < turns; ++turn) March({});
}

void ConquestCampaign::Rule(const std::string& result, const Faces& dice) {
  Do("referee", "rule battle=0505 " + result, dice);
}

Lines ConquestCampaign::Sheets() const {
  Lines lines = Rows("sheets");
  for (std::string& line : lines) line.erase(0, line.find(" | ") + 3);
  return lines;
}

}  // namespace muster::test
