// The people of a campaign, as sentences and tables name them.
#pragma once

#include <map>
#include <memory>
#include <string>

namespace muster {

struct Person {
  std::string name;  // Empty if they have been given none.
  std::string seat;
  bool left = false;     // Their token has ended, which is for good.
  bool outside = false;  // They have only asked for a seat, or it is an open invitation.
};

// Everyone who has ever been a member, by id. A rewind does not touch it.
using People = std::map<std::string, Person>;
using SharedPeople = std::shared_ptr<const People>;

// Null if there is no such member, or `people` is null.
inline const Person* FindPerson(const SharedPeople& people, const std::string& member) {
  if (people == nullptr) return nullptr;
  const auto found = people->find(member);
  return found == people->end() ? nullptr : &found->second;
}

// A member's name, or else `otherwise`.
inline std::string PersonName(const SharedPeople& people, const std::string& member,
                              const std::string& otherwise) {
  const Person* person = FindPerson(people, member);
  return person == nullptr || person->name.empty() ? otherwise : person->name;
}

// A member's name, or else their id.
inline std::string PersonName(const SharedPeople& people, const std::string& member) {
  return PersonName(people, member, member);
}

}  // namespace muster
