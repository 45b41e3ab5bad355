#include "muster/dice.h"

#include <cmath>
#include <string>
#include <vector>

#include "properties/property.h"

namespace muster {
namespace {

RC_GTEST_PROP(AnyRoll, HasItsCountOfFacesAndMoreDiceOnlyAddToThem,
              (const std::string& seed, const std::string& label)) {
  const Dice dice{Between(1, 100), Between(2, 256)};
  const std::vector<int> faces = FacesFor(seed, label, dice);
  RC_ASSERT(std::ssize(faces) == dice.count);
  for (const int face : faces) RC_ASSERT(face >= 1 && face <= dice.sides);
  std::vector<int> more = FacesFor(seed, label, {dice.count + Between(0, 50), dice.sides});
  more.resize(faces.size());
  RC_ASSERT(more == faces);
}

RC_GTEST_PROP(AnyRoll, DependsOnBothSeedAndLabel,
              (const std::string& seed, const std::string& label)) {
  const Dice many{128, Between(2, 256)};
  RC_ASSERT(FacesFor(seed, label, many) != FacesFor(seed + "x", label, many));
  RC_ASSERT(FacesFor(seed, label, many) != FacesFor(seed, label + "x", many));
}

// A byte taken modulo the sides would favour the faces up to the remainder.
RC_GTEST_PROP(AnyDie, FavoursNoLowFace, (const std::string& seed)) {
  constexpr int kRolls = 10'000;
  const int sides = Between(2, 256);
  const int low = std::max(1, 256 % sides);
  double seen = 0;
  for (const int face : FacesFor(seed, "label", {kRolls, sides})) seen += face <= low ? 1 : 0;
  const double share = static_cast<double>(low) / sides;
  const double deviation = std::sqrt(kRolls * share * (1 - share));
  RC_ASSERT(std::abs(seen - kRolls * share) < 7 * deviation);
}

}  // namespace
}  // namespace muster
