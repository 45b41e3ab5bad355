// Which of a unit's selections are its models, and which only ride, lead or go with them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "formats/rosters/selection.h"

namespace muster {

// Some models of one kind.
struct Figure {
  const Selection* selection = nullptr;
  int64_t models = 0;
  const StatLine* stats = nullptr;    // Null if the file gives none.
  const Selection* holder = nullptr;  // The nearest selection round it that has a model's stats.

  int Wounds() const { return stats == nullptr ? 0 : stats->Wounds(); }
};

// It points into the unit.
struct Figures {
  std::vector<Figure> counted;  // Never empty.
  std::vector<const Selection*> mounts;
  const Selection* champion = nullptr;
  bool champion_is_guessed = false;
  bool crewed = false;  // It has both machines and their crew.
  std::string doubt;    // Why the count should be checked, if it should.

  int64_t Models() const;
};

Figures FiguresOf(const Selection& unit);

// Whether a category or heading is one of characters (Lord, HQ) or of troops (Core, Elites).
// Nothing if it is neither.
std::optional<bool> IsCharacterCategory(const Term& category);
// Whether a name is that of a section even where it has points: "Heroes" and "Core" are, but
// "Hero" and "Chariots" may be units.
bool IsOnlyASection(const Term& name);
// Whether a unit is a character, by its categories or else by its options.
std::optional<bool> IsCharacter(const Selection& unit);

// The stands of each Warmaster unit. Nothing for a unit of any other game.
std::optional<int> StandsOf(const Selection& unit);

// "Level 2 Wizard" gives 2.
std::optional<int> WizardLevelOf(const Selection& option);

}  // namespace muster
