#include "formats/tables/implied_settings.h"

#include <algorithm>
#include <deque>
#include <map>
#include <set>

#include "absl/strings/numbers.h"
#include "absl/strings/strip.h"
#include "formats/tables/cells.h"
#include "formats/tables/previous_rows.h"
#include "muster/limits.h"
#include "muster/refusal.h"
#include "muster/v1/options.pb.h"
#include "text/english.h"

namespace muster {
namespace {

using google::protobuf::Message;

// The names of the fields that have a role.
std::vector<std::string> FieldsWithRole(v1::SettingRole role,
                                        const google::protobuf::Descriptor& type) {
  std::vector<std::string> names;
  for (int i = 0; i < type.field_count(); ++i) {
    if (type.field(i)->options().GetExtension(v1::setting).role() == role)
      names.push_back(type.field(i)->name());
  }
  return names;
}

// True if it had to grow.
bool GrowTo(int size, const std::string& key, Message& section) {
  if (size <= WholeNumberIn(FieldText(section, key)).value_or(0)) return false;
  SetFieldText(section, key, absl::StrCat(size));
  return true;
}

// False, with nothing changed, if some seat that has an army owns no territory.
bool MoveArmies(const RowList& armies, const RowList& territories, const RowList& seats,
                FileReport& report) {
  PreviousRows known(seats);
  std::map<std::string, std::deque<const Message*>> free;  // By seat.
  for (const Message* territory : territories.rows()) {
    if (const Message* owner = known.Find(FieldText(*territory, "owner"), ""))
      free[FieldText(*owner, "id")].push_back(territory);
  }
  const auto has_room = [&](const Message* army) {
    return free.contains(FieldText(*army, "seat"));
  };
  if (!std::ranges::all_of(armies.rows(), has_room)) return false;
  std::vector<std::string> moves;
  for (int i = 0; i < armies.size();) {
    std::deque<const Message*>& room = free[FieldText(armies[i], "seat")];
    const std::string name = FieldText(armies[i], "name");
    if (room.empty()) {
      moves.push_back(name + " left out");
      armies.Remove(i);
      continue;
    }
    moves.push_back(absl::StrCat(name, " at ", FieldText(*room.front(), "name")));
    SetFieldText(armies[i++], "starts_at", FieldText(*room.front(), "id"));
    room.pop_front();
  }
  report.Note("with no table of armies, each old one needs a territory of its side: " +
              Listed(moves));
  return true;
}

class HomeFinder {
 public:
  HomeFinder(const UnpackedSettings& settings, FileReport& report)
      : countries_(*settings.List("conquest.countries")),
        city_(FieldText(*settings.Section("conquest"), "home_terrain")),
        rules_take_city_(FieldText(*settings.Section("conquest"), "owned_city_is_home") == "true"),
        report_(report) {
    std::set<std::string> homes;
    for (const Message* country : countries_.rows()) homes.insert(FieldText(*country, "home"));
    for (const Message* hex : settings.List("conquest.hexes")->rows()) {
      if (!FieldText(*hex, "owner").empty()) held_.insert(FieldText(*hex, "id"));
      if (!homes.contains(FieldText(*hex, "id"))) owned_[FieldText(*hex, "owner")].push_back(hex);
    }
  }

  void Settle(const Named& seat, const FileAnswers& answers) {
    if (const Message* country = CountryOf(seat.id);
        country != nullptr && !FieldText(*country, "home").empty()) {
      const std::string home = FieldText(*country, "home");
      if (!held_.contains(home)) without_.push_back(absl::StrCat(seat.name, " at ", home));
      return;
    }
    std::vector<Named> cities;
    std::vector<Named> others;
    for (const Message* hex : owned_[seat.id]) {
      const std::string id = FieldText(*hex, "id");
      const std::string terrain = FieldText(*hex, "terrain");
      (terrain == city_ ? cities : others).push_back({id, absl::StrCat(Titled(terrain), " ", id)});
    }
    std::vector<Named> choices = cities;
    choices.insert(choices.end(), others.begin(), others.end());
    std::string answer = AnswerTo(v1::FILE_QUESTION_KIND_HOME, seat.id, answers);
    if (answer.empty()) answer = AnswerTo(v1::FILE_QUESTION_KIND_HOME, seat.name, answers);
    if (answer.size() == 3) answer.insert(0, "0");
    if (answer.empty() && cities.size() == 1) {
      answer = cities[0].id;
      taken_.push_back(absl::StrCat(answer, " for ", seat.name));
    }

    if (answer.empty() && cities.empty()) {
      without_.push_back(seat.name);
      answer = kLeaveOut;
      if (choices.empty()) return;
    }
    if (cities.empty()) choices.push_back({kLeaveOut, "A new " + city_});
    if (std::ranges::count(choices, answer, &Named::id) == 0) {
      report_.Whole(Invalid("UNANSWERED", Unsettled(seat, answer)));
      answer.clear();
    } else if (answer != kLeaveOut &&
               !(rules_take_city_ && cities.size() == 1 && answer == cities[0].id)) {
      // A home that the rules would choose is not written, so that it does not outlast the table.
      SetHome(seat.id, answer);
    }
    report_.Ask({v1::FILE_QUESTION_KIND_HOME, seat.id,
                 absl::StrCat("Which hex is the home of ", seat.name, "?"), choices, answer});
  }

  void Note() const {
    if (!taken_.empty())
      report_.Note(
          absl::StrCat("the ", city_, " that a country owns is its home: ", Listed(taken_)));
    if (!without_.empty())
      report_.Note(absl::StrCat("a new ", city_, " is made as the home of ", Listed(without_)));
  }

 private:
  std::string Unsettled(const Named& seat, const std::string& answer) const {
    if (!answer.empty()) return absl::StrCat(Quoted(answer), " cannot be the home of ", seat.name);
    return absl::StrCat(WithVerb(seat.name, "has no home"), ", and more than one ", city_,
                        " to take as one");
  }

  Message* CountryOf(const std::string& seat) const {
    for (int i = 0; i < countries_.size(); ++i) {
      if (FieldText(countries_[i], "id") == seat) return &countries_[i];
    }
    return nullptr;
  }

  void SetHome(const std::string& seat, const std::string& hex) const {
    if (CountryOf(seat) == nullptr) {
      std::unique_ptr<Message> country = countries_.NewRow();
      SetFieldText(*country, "id", seat);
      countries_.Add(std::move(country));
    }
    SetFieldText(*CountryOf(seat), "home", hex);
  }

  const RowList& countries_;
  const std::string city_;
  const bool rules_take_city_;
  FileReport& report_;
  std::map<std::string, std::vector<const Message*>> owned_;  // By seat. None is a home already.
  std::set<std::string> held_;                                // The hexes that have an owner.
  std::vector<std::string> taken_;
  std::vector<std::string> without_;
};

}  // namespace

void MakeSeatsOf(const RowList& countries, const RowList& seats, bool only_if_new,
                 FileReport& report) {
  if (countries.size() < 2 || countries.size() > limits::kSeats) return;
  PreviousRows before(seats);
  std::vector<std::string> known;
  for (const Message* seat : seats.rows()) known.push_back(FieldText(*seat, "id"));
  std::vector<std::unique_ptr<Message>> made;
  std::vector<std::string> names;
  std::set<std::string> ids;
  bool any_new = false;
  bool any_slip = false;
  for (const Message* country : countries.rows()) {
    const std::string typed = FieldText(*country, "id");
    std::unique_ptr<Message> seat = seats.NewRow();
    if (const Message* same = before.Find(typed, "")) {
      seat->CopyFrom(*same);
    } else {
      SetFieldText(*seat, "id", IdFrom(typed));
      SetFieldText(*seat, "name", NameFrom(typed));
      // One slip of the pen among the old names is a fault, and no new seat.
      (typed.empty() || NearMiss(typed, known) ? any_slip : any_new) = true;
    }
    // The rules then find the row that is blank or repeated.
    if (FieldText(*seat, "id").empty() || !ids.insert(FieldText(*seat, "id")).second) continue;
    names.push_back(FieldText(*seat, "name"));
    made.push_back(std::move(seat));
  }
  const bool fewer = !only_if_new && !any_slip && std::ssize(made) < seats.size();
  if (!any_new && !fewer) return;
  seats.Clear();
  for (std::unique_ptr<Message>& seat : made) seats.Add(std::move(seat));
  report.Note("the seats are now " + Listed(names));
}

void FitToNewTerritories(const UnpackedSettings& settings, const RowList& territories,
                         const RowList* routes, const RowList* armies, FileReport& report) {
  PreviousRows places(territories);
  const auto is_stale = [&](const RowList* list, const char* key) {
    return list != nullptr && list->size() > 0 &&
           std::ranges::none_of(list->rows(), [&](const Message* row) {
             return places.Find(FieldText(*row, key), "") != nullptr;
           });
  };
  if (is_stale(armies, "starts_at") &&
      !MoveArmies(*armies, territories, *settings.List("seats"), report))
    return;
  if (!is_stale(routes, "from") || !is_stale(routes, "to")) return;
  routes->Clear();
  report.Note("the old map's routes are left out, so no army can move until you add some");
}

void GrowMapFor(const RowList& list, const UnpackedSettings& settings, FileReport& report) {
  Message* section = settings.Section(list.section());
  if (section == nullptr) return;
  const auto columns = FieldsWithRole(v1::SETTING_ROLE_MAP_COLUMNS, *section->GetDescriptor());
  const auto rows = FieldsWithRole(v1::SETTING_ROLE_MAP_ROWS, *section->GetDescriptor());
  if (columns.empty() || rows.empty()) return;
  std::vector<std::string> keys = FieldsWithRole(v1::SETTING_ROLE_HEX, list.type());
  // A stray army is a slip, where a far hex or home is the map itself.
  if (list.role() == v1::SETTING_ROLE_ARMIES) keys.clear();
  constexpr int kRowDigits = 100;
  bool grown = false;
  for (const Message* row : list.rows()) {
    for (const std::string& key : keys) {
      const std::string typed = FieldText(*row, key);
      int hex = 0;
      if (!absl::SimpleAtoi(absl::StripSuffix(typed, ".0"), &hex) || hex <= kRowDigits ||
          hex >= kRowDigits * kRowDigits) {
        continue;
      }
      grown |= GrowTo(hex / kRowDigits, columns[0], *section);
      grown |= GrowTo(hex % kRowDigits, rows[0], *section);
    }
  }
  if (!grown) return;
  report.Note(absl::StrCat("the map grows to ", FieldText(*section, columns[0]), " by ",
                           FieldText(*section, rows[0]), " hexes, to hold them"));
}

void TakeOwnedCitiesAsHomes(const UnpackedSettings& settings, const FileAnswers& answers,
                            FileReport& report) {
  HomeFinder finder(settings, report);
  for (const Message* seat : settings.List("seats")->rows())
    finder.Settle({FieldText(*seat, "id"), FieldText(*seat, "name")}, answers);
  finder.Note();
}

}  // namespace muster
