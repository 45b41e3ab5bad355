#include "formats/rosters/listed_unit.h"

#include "absl/strings/str_cat.h"
#include "base/arguments.h"
#include "formats/tables/lists.h"

namespace muster {

ListedUnit::ListedUnit() : listing(NewMessage("muster.casualties.v1.Listing")) {}

std::string ListedUnit::Get(const std::string& key) const { return FieldText(*listing, key); }

// NOLINTNEXTLINE(readability-make-member-function-const): it changes the listing.
void ListedUnit::Set(const std::string& key, const std::string& value) {
  SetFieldText(*listing, key, value);
}

void ListedUnit::SetIfBlank(const std::string& key, const std::string& value) {
  const google::protobuf::FieldDescriptor* field = listing->GetDescriptor()->FindFieldByName(key);
  if (!listing->GetReflection()->HasField(*listing, field)) Set(key, value);
}

// NOLINTNEXTLINE(readability-make-member-function-const): likewise.
bool ListedUnit::AddItem(const std::string& name, int64_t points) {
  const google::protobuf::FieldDescriptor* items =
      listing->GetDescriptor()->FindFieldByName("items");
  if (listing->GetReflection()->FieldSize(*listing, items) >= roster_limits::kItems) return false;
  google::protobuf::Message& item = *listing->GetReflection()->AddMessage(listing.get(), items);
  SetFieldText(item, "name", name);
  SetFieldText(item, "points", absl::StrCat(points));
  return true;
}

void ListedUnit::AddDoubt(const std::string& key, const std::string& why) {
  constexpr size_t kEnoughToRead = 400;
  std::string& doubt = doubts[key];
  if (doubt.size() < kEnoughToRead) absl::StrAppend(&doubt, doubt.empty() ? "" : "; ", why);
}

}  // namespace muster
