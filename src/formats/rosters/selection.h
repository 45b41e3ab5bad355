// An army list as a tree of selections. The shape is BattleScribe's, and the readers of the other
// builders' files make the same, so that one piece of code decides what a list means.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "formats/rosters/vocabulary.h"

namespace muster {

// A real roster is well under 1 MiB.
inline constexpr size_t kMostRosterBytes = size_t{8} << 20;
inline constexpr int kMostSelections = 20'000;
inline constexpr size_t kMostProfiles = 300;  // Of one selection.
inline constexpr int kMostOfOneSelection = 10'000;

// What BattleScribe calls a profile: a model's or a weapon's characteristics, or a special rule.
struct StatLine {
  Term name;
  Term type;
  // Each is 0 unless the profile gives it as a plain number.
  int wounds = 0;
  int hits = 0;
  int size = 0;  // Beside hits, its stands.
  int leadership = 0;
  int move = 0;
  Term troop_type;

  // Keeps the characteristic if it is one of those.
  void Take(const Term& characteristic, const std::string& value);
  // Its wounds, or a stand's hits.
  int Wounds() const { return wounds > 0 ? wounds : hits; }
};

enum class SelectionType { kUpgrade, kUnit, kModel, kMount, kCrew, kMagicItem };

struct Selection {
  Term name;
  std::string own_name;  // What the player calls it, if anything.
  SelectionType type = SelectionType::kUpgrade;
  Term group;         // What it was chosen from: "Magic Items::Arcane Items".
  int number = 1;     // In the whole unit, and not for each of its parent.
  double points = 0;  // For all of that number, and none of its children.
  Term primary_category;
  std::vector<Term> categories;
  std::vector<Term> rules;
  std::vector<StatLine> profiles;
  std::vector<Selection> children;
  // What its reader could not settle: a field of the `roster` command, and why.
  std::vector<std::pair<std::string, std::string>> doubts;

  // This and all under it, parents first.
  std::vector<const Selection*> Subtree() const;
  double PointsInAll() const;
  // The first profile that has wounds, or null.
  const StatLine* ModelStats() const;
};

struct SelectionTree {
  std::optional<double> points;       // What it says that it comes to.
  std::vector<Selection> selections;  // One for each unit, but for warbands and multiples.
  std::vector<std::string> faults;    // A sentence for each number that could not be read.
  std::vector<std::string> notes;
};

// "20 Spears" and "20x Spears" give 20 and "Spears". Nothing if the name starts with no count.
std::optional<std::pair<int, std::string>> SplitCount(const std::string& name);

}  // namespace muster
