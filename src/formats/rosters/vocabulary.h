// The words of each game, from vocabulary.toml, and the ways in which a name can match them.
#pragma once

#include <string>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/string_view.h"

namespace muster {

// A name from an army list, made ready to be matched many times.
class Term {
 public:
  Term() = default;
  // Text that is far too long to be a name is cut short.
  explicit Term(absl::string_view text);

  const std::string& text() const { return text_; }
  // What it has in brackets: "champion" of "Warden (champion)".
  Term Aside() const;

  // The same name but for case, plurals and what is in brackets.
  bool Is(const Term& other) const { return head_ == other.head_; }
  // They have words that start alike, as "Spearman" and "Marsh Spears" do.
  bool Resembles(const Term& other) const;

 private:
  friend class Words;

  std::string text_;
  std::string words_;  // "-regeneration-6-": every word, in the singular.
  std::string head_;   // "-regeneration-": without any brackets, or numbers at the end.
};

class Words {
 public:
  void Add(const std::string& phrase);

  // The name is one of these. A category is matched only so, since "Units (not war machines)" and
  // "Hates undead" mention what they are not.
  bool Has(const Term& name) const { return phrases_.contains(name.head_); }
  bool HasAny(const std::vector<Term>& names) const;
  // It ends with one: a "Barded warhorse" is a horse, and a "Horse bow" is not.
  bool End(const Term& name) const;
  bool AppearIn(const Term& name) const;

  const std::vector<std::string>& as_written() const { return as_written_; }

 private:
  absl::flat_hash_set<std::string> phrases_;
  std::vector<std::string> as_written_;
};

struct Vocabulary {
  Words points;  // What follows a cost.

  // Categories, and the headings of sections.
  Words characters;
  Words character_keywords;  // These make a character even as a second category.
  Words troops;
  Words only_sections;       // No unit is called by one of these, spelt just so.
  Words promoting_sections;  // In these a champion is one of the models counted, and no extra one.
  Words led_sections;        // The first unit in one of these is a character.

  // In text.
  Words not_units;        // Lines that have points, but are about the game.
  Words rule_labels;      // What comes before a list of special rules.
  Words model_words;      // "20 models".
  Words in_stands;        // A list that mentions one counts units, each of several stands.
  Words counts_units;     // One that mentions these may count units, and never counts models.
  Words character_names;  // How characters' names end, in a list of stands.

  // Profiles and their characteristics.
  Words wounds;
  Words hits;
  Words stands;  // It counts only beside hits, since in other games it is the least size allowed.
  Words leadership;
  Words move;
  Words troop_type;
  Words own_model_profiles;  // An upgrade with such a profile is a model of its own.

  // Options, and the groups that they are chosen from.
  Words general;
  Words character_options;
  Words champions;
  Words command_groups;
  Words command_others;  // Those in a command group who are not its champion.
  Words crew;
  Words mounts;
  Words not_mounts;
  Words steeds;
  Words necromancy;
  Words magic_items;
  Words not_magic_items;
  Words magic_names;  // An option with one of these in its name is likely to be a magic item.
  Words plain_gear;

  // Categories and special rules.
  Words cavalry;
  Words light_cavalry;
  Words war_machines;
  Words undead;
  Words regeneration;
};

const Vocabulary& GameWords();

}  // namespace muster
