#include "muster/dice.h"

#include "absl/strings/str_cat.h"
#include "crypto/crypto.h"

namespace muster {

std::string DiceName(Dice dice) {
  return dice.count == 1 ? absl::StrCat("D", dice.sides)
                         : absl::StrCat(dice.count, "D", dice.sides);
}

std::vector<int> FacesFor(absl::string_view seed, absl::string_view label, Dice dice) {
  const int fair_bytes = 256 - 256 % dice.sides;
  std::vector<int> faces;
  for (std::string block = HmacSha256(seed, label);; block = HmacSha256(seed, block)) {
    for (const char letter : block) {
      const int byte = static_cast<unsigned char>(letter);
      if (byte < fair_bytes) faces.push_back(byte % dice.sides + 1);
      if (std::ssize(faces) >= dice.count) return faces;
    }
  }
}

}  // namespace muster
