// What people write or bring: tables, rosters, settings, turn sheets, pictures and `key=value`
// arguments.
#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "base/arguments.h"
#include "base/settings_file.h"
#include "formats/rosters/roster_file.h"
#include "formats/tables/new_campaign.h"
#include "formats/tables/settings_tables.h"
#include "formats/tables/turn_sheet.h"
#include "fuzz/readers/readers.h"
#include "ledger/attachments/picture_metadata.h"
#include "ledger/sample_pictures.h"
#include "rules/rulebook.h"
#include "sim/campaign.h"

namespace muster::fuzz {
namespace {

const std::vector<Preset>& Presets() { return rules::BuiltIn().presets(); }

v1::File FileOf(const std::string& name, const std::string& content) {
  v1::File file;
  file.set_name(name);
  file.set_content(content);
  return file;
}

// The first line is "PRESET TABLE".
bool FeedCsv(const std::string& input) {
  const auto [choice, csv] = SplitFirstLine(input);
  const std::pair<std::string, std::string> words = absl::StrSplit(choice, ' ');
  const auto preset = std::ranges::find(Presets(), words.first, &Preset::id);
  if (preset == Presets().end() || !std::ranges::all_of(choice, absl::ascii_isprint)) return false;
  v1::ReadSettingsRequest request;
  request.mutable_modules()->Assign(preset->modules.begin(), preset->modules.end());
  v1::TableFile& table = *request.add_tables();
  table.set_table(words.second);
  *table.mutable_file() = FileOf("table.csv", csv);
  const auto read =
      ReadNewCampaign(FileOf("", std::string(preset->toml)), request, Presets(),
                      [](const v1::Settings& made) { return rules::BuiltIn().Check(made); });
  if (!Accepted(read.status()) || !Accepted(read->findings())) return false;
  Require(ReadSettings(read->toml(), Presets()).ok(), "the settings that tables give can be read");
  return true;
}

std::vector<std::string> CsvSeeds() {
  std::vector<std::string> seeds;
  for (const char* id : {"storm-of-chaos", "hex-conquest"}) {
    const Preset& preset = *std::ranges::find(Presets(), id, &Preset::id);
    for (const v1::Template& table : TemplatesOf(Required(ReadSettings(preset.toml, Presets())))) {
      if (std::ranges::count(table.csv(), '\n') < 2) continue;  // It has no rows.
      seeds.push_back(absl::StrCat(id, " ", table.table(), "\n", table.csv()));
    }
  }
  return seeds;
}

bool FeedRoster(const std::string& input) {
  v1::ReadRosterRequest request;
  *request.mutable_file() = FileOf("roster", input);
  const v1::ReadRosterResponse read = ReadRoster(request);
  Require(v1::ReadRosterResponse().ParseFromString(read.SerializeAsString()), "units can be sent");
  for (const v1::RosterUnit& unit : read.units())
    Require(!unit.name().empty() && unit.models() > 0 && unit.points() > 0, "a unit has a size");
  return Accepted(read.findings());
}

std::vector<std::string> Lists(std::initializer_list<const char*> names) {
  std::vector<std::string> seeds;
  for (const char* name : names) seeds.push_back(Fixture(absl::StrCat("fixtures/lists/", name)));
  return seeds;
}

std::vector<std::string> RosterSeeds() {
  std::vector<std::string> seeds =
      Lists({"counts.ros", "no-groups.ros", "twins-1.ros", "warmaster.ros", "old-world.json",
             "option-rows.csv", "section-rows.csv", "stands.csv"});
  for (const char* kind : {"json", "ros", "rosz"})
    seeds.push_back(Fixture(absl::StrCat("fixtures/border-watch.", kind)));
  seeds.emplace_back("name,models,points\nHalberdiers,20,140\n\"Knights, Inner Circle\",5,150\n");
  return seeds;
}

std::vector<std::string> TextListSeeds() {
  return Lists({"list-sections.txt", "list-warmaster.txt", "battlescribe.txt", "official-app.txt",
                "tournament.txt", "markdown.txt", "points-first.txt", "regiments.txt",
                "typed.txt"});
}

std::vector<std::string> BuilderSeeds() { return Lists({"list.owb.json", "options.owb.json"}); }

// It is fed as a table is, since that is how it comes.
std::vector<std::string> TextMapperSeeds() {
  const std::string map = Fixture("fixtures/lists/text-mapper.txt");
  return {"hex-conquest \n" + map, "open \n" + map,
          "hex-conquest \n# A map\n0000 green hill town \"A|b\" 20\n-0102 fir-forest\n010101 hill\n"
          "0101-0202 road\ninclude default.txt\n"};
}

bool FeedSettings(const std::string& input) {
  const absl::StatusOr<v1::Settings> settings = ReadSettings(input, Presets());
  if (!Accepted(settings.status())) return false;
  const std::string written = WriteSettings(*settings);
  Require(WriteSettings(Required(ReadSettings(written, Presets()))) == written,
          "settings read back as they were written");
  return Accepted(rules::BuiltIn().Check(*settings));
}

std::vector<std::string> SettingsSeeds() {
  std::vector<std::string> seeds = {"system = 'storm'\n[storm]\narmy_points = 1500\n"};
  for (const Preset& preset : Presets()) seeds.emplace_back(preset.toml);
  return seeds;
}

bool FeedTurnSheet(const std::string& input) {
  static const auto campaign =
      Required(sim::SimCampaign::Create(rules::BuiltIn(), {.preset = "hex-conquest"}, /*seed=*/1));
  static const int64_t head = Required(campaign->Head());
  const Session& referee = campaign->referee().session;
  v1::ReadTurnSheetRequest request;
  *request.mutable_file() = FileOf("turn.csv", input);
  const v1::ReadTurnSheetResponse read =
      ReadTurnSheet(request, Required(referee.GetSettings({})),
                    [&](const v1::SubmitRequest& batch) { return referee.Submit(batch); });
  Require(Required(campaign->Head()) == head, "reading a turn sheet writes nothing");
  return Accepted(read.findings());
}

std::vector<std::string> TurnSheetSeeds() {
  return {
      "seat,verb,army,to,name,points,dice,note\n"
      "north,begin-turn,,,,,,\n"
      "north,move,north-army,0604,,,,\"South, at dawn\"\n"
      "east,split,east-army,,Riders,600,,\n"
      "north,ready,,,,,,\n",
      "Seat;Verb;Alignment\r\nnorth;declare;evil\r\n"};
}

// The first line names a message's type, and each of the rest is `key=value`.
bool FeedArguments(const std::string& input) {
  const auto [type, lines] = SplitFirstLine(input);
  if (!type.starts_with("muster.") || !type.ends_with(".Settings")) return false;
  const auto message = NewMessage(type);
  if (message == nullptr) return false;
  Arguments arguments;
  for (const absl::string_view line : absl::StrSplit(lines, '\n', absl::SkipEmpty())) {
    const std::pair<std::string, std::string> sides = absl::StrSplit(line, absl::MaxSplits('=', 1));
    *arguments.Add() = MakeArgument(sides.first, sides.second);
  }
  return Accepted(SetArguments(arguments, *message));
}

std::vector<std::string> ArgumentSeeds() {
  std::vector<std::string> seeds;
  for (const Preset& preset : Presets()) {
    const v1::Settings settings = Required(ReadSettings(preset.toml, Presets()));
    for (const google::protobuf::Any& packed : settings.sections()) {
      const auto section = Unpack(packed);
      std::string& seed = seeds.emplace_back(section->GetTypeName() + "\n");
      for (const v1::Argument& argument : ArgumentsOf(*section)) {
        // A script may have many lines, and here a line is an argument.
        absl::StrAppend(&seed, argument.key(), "=",
                        argument.value().substr(0, argument.value().find('\n')), "\n");
      }
    }
  }
  std::ranges::sort(seeds);
  seeds.erase(std::unique(seeds.begin(), seeds.end()), seeds.end());
  return seeds;
}

bool FeedPicture(const std::string& input) {
  const absl::StatusOr<std::string> cleaned = ledger::RemovePictureMetadata("a picture", input);
  if (!Accepted(cleaned.status())) return false;
  Require(Required(ledger::RemovePictureMetadata("a picture", *cleaned)) == *cleaned,
          "a cleaned picture stays as it is, and so keeps its hash when it is fetched");
  return true;
}

std::vector<std::string> PictureSeeds() {
  return {PhoneJpeg(6),
          Octets("\x89PNG\r\n\x1A\n\0\0\0\1IHDRhSUM!\0\0\0\x1A") + "eXIf" + OrientationExif(3) +
              Octets("SUM!\0\0\0\0IENDSUM!"),
          Octets("RIFF\x3A\0\0\0WEBPVP8X\2\0\0\0\x08\0VP8L\2\0\0\0pxEXIF\x1A\0\0\0") +
              OrientationExif(8),
          Octets("GIF89a\1\0\1\0\0\0\0!\xFE\1x\0,\0\0\0\0\1\0\1\0\0\2\1x\0;")};
}

}  // namespace

std::vector<Reader> ReadersOfPeoplesFiles() {
  return {{"csv", FeedCsv, CsvSeeds},
          {"roster", FeedRoster, RosterSeeds},
          {"text_list", FeedRoster, TextListSeeds},
          {"old_world_builder", FeedRoster, BuilderSeeds},
          {"text_mapper", FeedCsv, TextMapperSeeds},
          {"settings", FeedSettings, SettingsSeeds},
          {"turn_sheet", FeedTurnSheet, TurnSheetSeeds},
          {"picture", FeedPicture, PictureSeeds},
          {"arguments", FeedArguments, ArgumentSeeds}};
}

}  // namespace muster::fuzz
