#include "formats/rosters/vocabulary.h"

#include <toml++/toml.h>

#include <algorithm>
#include <map>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "muster/limits.h"
#include "text/names.h"

namespace muster {
namespace {

std::string SingularWords(absl::string_view text) {
  const std::string id = IdFrom(text);
  std::string words = "-";
  for (const absl::string_view word : absl::StrSplit(id, '-', absl::SkipEmpty())) {
    absl::StrAppend(&words, word.size() > 2 ? absl::StripSuffix(word, "s") : word, "-");
  }
  return words;
}

Vocabulary LoadVocabulary() {
  Vocabulary all;
  const std::map<std::string_view, Words*> lists = {
      {"points", &all.points},
      {"characters", &all.characters},
      {"character_keywords", &all.character_keywords},
      {"troops", &all.troops},
      {"only_sections", &all.only_sections},
      {"promoting_sections", &all.promoting_sections},
      {"led_sections", &all.led_sections},
      {"not_units", &all.not_units},
      {"rule_labels", &all.rule_labels},
      {"model_words", &all.model_words},
      {"in_stands", &all.in_stands},
      {"counts_units", &all.counts_units},
      {"character_names", &all.character_names},
      {"wounds", &all.wounds},
      {"hits", &all.hits},
      {"stands", &all.stands},
      {"leadership", &all.leadership},
      {"move", &all.move},
      {"troop_type", &all.troop_type},
      {"own_model_profiles", &all.own_model_profiles},
      {"general", &all.general},
      {"character_options", &all.character_options},
      {"champions", &all.champions},
      {"command_groups", &all.command_groups},
      {"command_others", &all.command_others},
      {"crew", &all.crew},
      {"mounts", &all.mounts},
      {"not_mounts", &all.not_mounts},
      {"steeds", &all.steeds},
      {"necromancy", &all.necromancy},
      {"magic_items", &all.magic_items},
      {"not_magic_items", &all.not_magic_items},
      {"magic_names", &all.magic_names},
      {"plain_gear", &all.plain_gear},
      {"cavalry", &all.cavalry},
      {"light_cavalry", &all.light_cavalry},
      {"war_machines", &all.war_machines},
      {"undead", &all.undead},
      {"regeneration", &all.regeneration},
  };
  const toml::table games = toml::parse(
#include "embedded/vocabulary.inc"
  );
  for (const auto& [game, words] : games) {
    for (const auto& [list, phrases] : *words.as_table()) {
      for (const toml::node& phrase : *phrases.as_array())
        lists.at(list.str())->Add(phrase.ref<std::string>());
    }
  }
  return all;
}

}  // namespace

Term::Term(absl::string_view text)
    : text_(text.substr(0, 2 * limits::kNameBytes)), words_(SingularWords(text_)) {
  absl::string_view head = absl::string_view(text_).substr(0, text_.find_first_of("([{"));
  head = head.substr(0, head.find_last_not_of("0123456789+ ") + 1);
  head_ = head.size() == text_.size() ? words_ : SingularWords(head);
}

Term Term::Aside() const {
  const size_t open = text_.find('(');
  return open == std::string::npos ? Term() : Term(text_.substr(open + 1));
}

bool Term::Resembles(const Term& other) const {
  constexpr size_t kStem = 4;
  for (const absl::string_view word : absl::StrSplit(head_, '-')) {
    if (word.size() >= kStem &&
        absl::StrContains(other.head_, absl::StrCat("-", word.substr(0, kStem)))) {
      return true;
    }
  }
  return head_.size() > 1 && Is(other);
}

void Words::Add(const std::string& phrase) {
  phrases_.insert(SingularWords(phrase));
  as_written_.push_back(phrase);
}

bool Words::HasAny(const std::vector<Term>& names) const {
  return std::ranges::any_of(names, [&](const Term& name) { return Has(name); });
}

bool Words::End(const Term& name) const {
  return std::ranges::any_of(
      phrases_, [&](const std::string& phrase) { return name.head_.ends_with(phrase); });
}

bool Words::AppearIn(const Term& name) const {
  return std::ranges::any_of(
      phrases_, [&](const std::string& phrase) { return absl::StrContains(name.words_, phrase); });
}

const Vocabulary& GameWords() {
  static const Vocabulary words = LoadVocabulary();
  return words;
}

}  // namespace muster
