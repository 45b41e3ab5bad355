// What a reader found, for matchers.
#pragma once

#include <string>
#include <vector>

#include "muster/v1/file_service.pb.h"

namespace muster {

inline std::vector<std::string> FaultsOf(const v1::Findings& findings) {
  std::vector<std::string> sentences;
  for (const v1::FileFault& fault : findings.faults()) sentences.push_back(fault.sentence());
  return sentences;
}

}  // namespace muster
