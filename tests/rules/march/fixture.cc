#include "rules/march/fixture.h"

#include <array>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "muster/v1/form.pb.h"
#include "muster/v1/view.pb.h"

namespace muster::test {
namespace {

using absl::StrAppend;

std::string SeatOf(const std::string& army) { return army.substr(0, army.find('-')); }

std::string FormationRow(const std::string& line) {
  const Lines words = absl::StrSplit(line, absl::MaxSplits(' ', 4));
  const int points = std::stoi(words[3]);
  std::string row = absl::StrCat("{ seat='", words[0], "', name='", words[1], "', at='", words[2],
                                 "', points=", points);
  if (!absl::StrContains(line, "leader=")) {
    StrAppend(&row, ", leader='",
              points > 1000  ? "general"
              : points > 500 ? "hero"
                             : "champion",
              "'");
  }
  return absl::StrCat(row, words.size() > 4 ? ", " + words[4] : "", " },");
}

std::string HexRow(const std::string& line) {
  const Lines words = absl::StrSplit(line, ' ');
  return absl::StrCat("{ id='", words[0], words[1] == "city" ? "', site='" : "', terrain='",
                      words[1], words.size() > 2 ? "', owner='" + words[2] : "", "' },");
}

std::string SideRow(const std::string& line) {
  const Lines words = absl::StrSplit(line, ' ');
  std::string row = absl::StrCat("{ from='", words[0], "', to='", words[1], "'");
  for (size_t i = 2; i < words.size(); ++i) {
    const bool flag = words[i] == "road" || words[i] == "bridge";
    StrAppend(&row, ", ", flag ? words[i] + "=true" : absl::StrCat("water='", words[i], "'"));
  }
  return row + " },";
}

}  // namespace

Options OptionsOf(const MarchSetup& survey) {
  constexpr std::array kSeats = {"red", "blue", "green", "gold"};
  constexpr std::array kHomes = {"0101", "0601", "0116", "0616"};
  std::string seats;
  std::string realms;
  for (int i = 0; i < survey.seats; ++i) {
    StrAppend(&seats, "{ id='", kSeats.at(i), "', name='", kSeats.at(i), "' },");
    StrAppend(&realms, "{ id='", kSeats.at(i), "', race='men', home='", kHomes.at(i), "' },");
  }
  std::string toml =
      absl::StrCat("system='march'\nmodules=[]\nseats=[", seats,
                   "]\n[march]\ncolumns=6\nrows=16\nrealms=[", realms, "]\nformations=[");
  for (const std::string& line : survey.formations) toml += FormationRow(line);
  toml += "]\nhexes=[";
  for (const std::string& line : survey.hexes) toml += HexRow(line);
  toml += "]\nsides=[";
  for (const std::string& line : survey.sides) toml += SideRow(line);
  return {.modules = survey.modules, .settings = survey.settings, .toml = toml + "]\n"};
}

Lines KeysOf(const Campaign& campaign, const std::string& table) {
  Lines keys;
  for (const std::string& row : campaign.Rows(table)) keys.push_back(row.substr(0, row.find(' ')));
  return keys;
}

void MarchCampaign::Order(const std::string& verb, const std::string& line) {
  Do(SeatOf(line), absl::StrCat(verb, " army=", line));
}

Answer MarchCampaign::TryOrder(const std::string& verb, const std::string& line,
                               const Faces& dice) {
  return Try(SeatOf(line), absl::StrCat(verb, " army=", line), dice);
}

void MarchCampaign::Open(const Faces& after, const Faces& before) {
  Faces dice = before;
  int left = 0;
  for (const std::string& row : KeysOf(*this, "standings"))
    left += Cell("standings", row, "status") == "playing" ? 1 : 0;
  for (int seat = 0; seat < left; ++seat) dice.insert(dice.end(), 2, 6 - seat);
  dice.insert(dice.end(), after.begin(), after.end());
  Close(dice);
}

void MarchCampaign::March(const Lines& plans, const Faces& after) {
  Begin();
  for (const std::string& plan : plans) Order("plan", plan);
  Open(after);
}

std::string MarchCampaign::CostTo(const std::string& army, const std::string& hex) const {
  const v1::Form form = Form(SeatOf(army), absl::StrCat("plan army=", army, " to=", hex));
  for (const v1::Field& field : form.fields()) {
    for (const v1::Choice& choice : field.choices()) {
      if (field.key() == "to" && choice.value() == hex && !choice.has_unavailable())
        return choice.cost();
    }
  }
  return form.problem().reason();
}

Lines MarchCampaign::Sheet(const std::string& item) const {
  Lines details;
  const v1::View view = View("spectator");
  for (const v1::Table& table : view.tables()) {
    if (table.key() != "sheets") continue;
    for (const v1::Row& row : table.rows()) {
      if (row.cells(2).text() == item) details.push_back(row.cells(4).text());
    }
  }
  return details;
}

}  // namespace muster::test
