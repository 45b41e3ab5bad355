#include "cli/verify/fingerprint_file.h"

#include <algorithm>
#include <sstream>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "cli/errors.h"
#include "crypto/crypto.h"

namespace muster::cli {

absl::StatusOr<v1::Head> ParseFingerprint(const std::string& text, const std::string& path) {
  int64_t number = 0;
  std::string hex;
  std::istringstream(text) >> number >> hex;
  if (number < 1 || hex.size() != 2 * kHashBytes ||
      !std::ranges::all_of(hex, absl::ascii_isxdigit)) {
    return ClientError("the fingerprint kept in " + path + " is damaged",
                       "deleting that file, which forgets the history that you have seen");
  }
  v1::Head head;
  head.set_number(number);
  head.set_hash(absl::HexStringToBytes(hex));
  return head;
}

std::string FingerprintText(const v1::Head& head, const std::string& whose) {
  return absl::StrCat(head.number(), " ", absl::BytesToHexString(head.hash()), " ", whose, "\n");
}

}  // namespace muster::cli
