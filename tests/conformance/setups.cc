#include "conformance/setups.h"

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <random>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "base/settings_file.h"
#include "rules/rulebook.h"

namespace muster::sim {
namespace {

// The field armies start round Northbridge, so that they soon meet.
constexpr char kCrowdedMarch[] =
    "formations.0.at=0603 formations.1.at=0503 formations.2.at=0604 "
    "formations.4.at=0504 formations.5.at=0503 formations.6.at=0502 formations.6.points=250 "
    "formations.8.at=0604 formations.9.at=0503 formations.10.at=0504 "
    "formations.12.at=0603 formations.13.at=0602 formations.14.at=0502 "
    "sewers.drown_on=7";

// A club with something of everything, and much of it secret.
constexpr char kBusyClub[] =
    "seats.0.team=North seats.1.team=North seats.2.team=South seats.4.id=elm seats.4.name=Elm "
    "currencies.0.id=gold currencies.0.opening=10 currencies.0.floor=-5 "
    "currencies.1.id=war-chest currencies.1.debt=true "
    "currencies.2.id=cp currencies.2.each_round=3 currencies.2.expires=true "
    "counters.0.id=renown counters.0.most=10 counters.1.id=xp counters.1.of=unit "
    "counters.2.id=plots counters.2.audience=owner "
    "kinds.0.fields.2.id=oath kinds.0.fields.2.audience=owner "
    "kinds.1.id=relic kinds.1.audience=owner kinds.1.fields.0.id=power "
    "kinds.2.id=curse kinds.2.audience=referee "
    "grades.0.id=minor grades.0.winner=3 grades.0.loser=1 grades.1.id=major grades.1.winner=5 "
    "ranking=points,head-to-head,opponents-points,gold,renown,territory "
    "tables.0.id=injury tables.0.dice=D66 tables.0.rows.0.up_to=36 tables.0.rows.0.then=luck "
    "tables.0.rows.1.up_to=66 tables.0.rows.1.text=Unhurt "
    "tables.1.id=luck tables.1.dice=D3+1 tables.1.rows.0.up_to=2 tables.1.rows.0.then=luck "
    "tables.1.rows.1.up_to=4 "
    "decks.0.id=fate decks.0.cards.0.name=Storm decks.0.cards.0.copies=2 "
    "decks.1.id=finds decks.1.face_down=true decks.1.makes=relic decks.1.cards.0.name=Orb "
    "decks.1.cards.1.name=Crown";

// What `--set` would be given, with spaces between.
struct Variant {
  std::string preset;
  std::string name;
  std::string settings;
  bool with_every_mix = false;
  bool narrower = false;  // It has fewer rules than the preset, so it reaches no new event.
  std::vector<std::string> without;
  std::string file;  // Under tests/fixtures, in place of the preset.
};

// March with its advanced sections and modules all off, and in mixes of which the bits of a seeded
// number decide each.
std::vector<Variant> MarchMixes() {
  std::vector<Variant> variants;
  std::mt19937 random(1998);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same mixes on every run.
  for (int mix = 0; mix < 5; ++mix) {
    auto bits = mix == 0 ? 0 : random();
    const auto next_is_on = [&] { return ((bits >>= 1U) & 1U) != 0; };
    std::string settings = kCrowdedMarch;
    for (const char* section : {"exhaustion", "eating", "overrun", "ambush", "fortifications",
                                "last_stand", "break_through", "reinforcing", "sewers", "limits"}) {
      absl::StrAppend(&settings, " march.", section, ".on=", next_is_on() ? "true" : "false");
    }
    std::vector<std::string> without;
    if (!next_is_on()) without.emplace_back("weather");
    if (!next_is_on()) without.insert(without.end(), {"casualties", "veterans"});
    variants.push_back({"grand-march", mix == 0 ? "all off" : absl::StrCat("mix ", mix), settings,
                        false, true, without});
  }
  return variants;
}

std::vector<Variant> VariantTable() {
  const std::string quick_replacements =
      " calendar.scale=monthly replacement_dice=1 item_loss=replaced";
  const std::string eight_seats =
      "seats.4.id=a seats.4.name=A seats.5.id=b seats.5.name=B "
      "seats.6.id=c seats.6.name=C seats.7.id=d seats.7.name=D";
  const std::string mostly_specials =
      " ground_up_to=11 terrains.plains.up_to=2 terrains.farmland.up_to=4 terrains.hills.up_to=6"
      " terrains.mountains.up_to=8 terrains.swamp.up_to=9 terrains.desert.up_to=10"
      " terrains.woods.up_to=11 terrains.lake.up_to=25 terrains.ancient-ruins.up_to=35"
      " terrains.ancient-altar.up_to=37 terrains.ancient-mine.up_to=40 terrains.town.up_to=55"
      " terrains.village.up_to=57 terrains.city.up_to=65 terrains.forsaken-area.up_to=70"
      " terrains.ancient-woodlands.up_to=72 terrains.holy-land.up_to=95";
  std::vector<Variant> variants = {
      // Too few CP to rebuild, so armies stay unfit and sides must choose between them.
      {"storm-of-chaos", "dear rebuilding", "rebuild_defeated_cp=3 rebuild_broken_cp=3"},
      {"storm-of-chaos", "quick replacements", quick_replacements},
      {"hex-conquest", "two countries", "seats.2= seats.3= columns=4 rows=4", true},
      {"hex-conquest", "eight countries", eight_seats + " columns=6 rows=6", true},
      {"hex-conquest", "crowded",
       "columns=4 rows=4 opening_reserve=1500 countries.0.id=north countries.0.alignment=good "
       "countries.1.id=east countries.1.alignment=evil" +
           mostly_specials + quick_replacements},
      {"hex-conquest", "teams",
       "columns=4 rows=4 countries.0.id=north countries.0.team=Order countries.1.id=south "
       "countries.1.team=Order" +
           quick_replacements},
      {"grand-march", "crowded", kCrowdedMarch + quick_replacements},
      {"open", "hexes",
       absl::StrCat(kBusyClub, " columns=3 rows=2 hexes.0.id=0101 hexes.0.owner=ash")},
      {"open", "rounds",
       absl::StrCat(
           kBusyClub,
           " territories.0.id=mill territories.1.id=ford territories.1.owner=birch "
           "routes.0.from=mill routes.0.to=ford "
           "rounds.0.name=Thaw rounds.0.ends=2031-01-01 phases.0.id=games phases.0.days=7 "
           "phases.1.id=upkeep phases.1.allows=report,gain,spend last_round=12 teams_win=true")},
      {.preset = "open",
       .name = "scripted",
       .settings = "last_round=9",
       .file = "rules/border-war.toml"},
      // Every battle is a siege by Skaven, at first with no way out for them.
      {"grand-march", "sieges",
       "realms.0.race=skaven realms.1.race=skaven realms.2.race=skaven formations.0.at=0603 "
       "formations.4.at=0603 formations.8.at=0708 formations.12.at=0708 formations.1.at=0305 "
       "formations.9.at=0305 formations.5.at=1106 formations.13.at=1106 sewers.drown_on=5 "
       "exhaustion.on=false"},
  };
  std::ranges::move(MarchMixes(), std::back_inserter(variants));
  return variants;
}

Setup SetupOf(const Variant& variant, const std::vector<std::string>& modules) {
  return {variant.preset, modules, absl::StrSplit(variant.settings, ' ', absl::SkipEmpty()),
          variant.without,
          variant.file.empty() ? "" : MUSTER_SOURCE_DIR "/tests/fixtures/" + variant.file};
}

// A module that the preset has on already makes no other mix.
std::vector<std::vector<std::string>> MixesOf(const Preset& preset) {
  const v1::Settings settings = ReadSettings(preset.toml, rules::BuiltIn().presets()).value();
  std::vector<std::vector<std::string>> mixes(1);
  for (const std::string& module : preset.modules) {
    if (std::ranges::count(settings.modules(), module) > 0) continue;
    for (std::vector<std::string> mix : std::vector(mixes)) {
      mix.push_back(module);
      mixes.push_back(std::move(mix));
    }
  }
  std::erase_if(mixes, [&](const std::vector<std::string>& mix) {
    const auto has = [&](const char* module) {
      return std::ranges::count(mix, module) + std::ranges::count(settings.modules(), module) > 0;
    };
    return has("veterans") && !has("casualties");
  });
  if (std::getenv("MUSTER_EVERY_MIX") != nullptr) return mixes;

  // None, all, and each alone. Veterans cannot be without casualties.
  const size_t all = mixes.back().size();
  std::erase_if(mixes, [&](const std::vector<std::string>& mix) {
    return mix.size() > 1 && mix.size() < all &&
           mix != std::vector<std::string>{"casualties", "veterans"};
  });
  return mixes;
}

}  // namespace

std::vector<Setup> WholePresets() {
  std::vector<Setup> setups;
  for (const Preset& preset : rules::BuiltIn().presets()) {
    setups.push_back({preset.id, preset.modules});
  }
  return setups;
}

std::vector<Setup> VariantsOf(const Setup& whole) {
  std::vector<Setup> setups;
  for (const Variant& variant : VariantTable()) {
    if (variant.preset != whole.preset || variant.with_every_mix || variant.narrower) continue;
    setups.push_back(SetupOf(variant, whole.modules));
  }
  return setups;
}

std::vector<Setup> EverySetup() {
  std::vector<Setup> setups;
  for (const Preset& preset : rules::BuiltIn().presets()) {
    for (const std::vector<std::string>& mix : MixesOf(preset)) {
      setups.push_back({preset.id, mix});
      for (const Variant& variant : VariantTable()) {
        if (variant.preset == preset.id && variant.with_every_mix) {
          setups.push_back(SetupOf(variant, mix));
        }
      }
    }
    for (const Variant& variant : VariantTable()) {
      if (variant.preset == preset.id && variant.narrower) setups.push_back(SetupOf(variant, {}));
    }
    std::ranges::copy(VariantsOf({preset.id, preset.modules}), std::back_inserter(setups));
  }
  return setups;
}

void PrintTo(const Setup& setup, std::ostream* out) {
  std::vector<std::string> words = {setup.preset};
  for (const Variant& variant : VariantTable()) {
    if (SetupOf(variant, {}).settings == setup.settings) words.push_back(variant.name);
  }
  std::ranges::copy(setup.modules, std::back_inserter(words));
  std::string name = absl::StrJoin(words, "_");
  std::ranges::replace_if(name, [](char letter) { return !absl::ascii_isalnum(letter); }, '_');
  *out << name;
}

uint64_t FirstSeedOf(const Setup& setup) {
  const std::string name = testing::PrintToString(setup);
  return std::accumulate(name.begin(), name.end(), uint64_t{0});
}

std::unique_ptr<SimCampaign> Played(const SimulationOptions& options, uint64_t seed, Stats& stats) {
  absl::StatusOr<std::unique_ptr<SimCampaign>> campaign =
      SimCampaign::Create(rules::BuiltIn(), options.setup, seed);
  const absl::Status played =
      campaign.ok() ? PlayOut(**campaign, options, seed, stats) : campaign.status();
  if (played.ok()) return *std::move(campaign);
  ADD_FAILURE() << played.message();
  return nullptr;
}

}  // namespace muster::sim
