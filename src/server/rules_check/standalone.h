// `musterd check-rules`, which `muster rules check` runs. It opens no port and no data folder.
#pragma once

#include <ostream>

namespace muster::server::rules_check {

// Reads a serialised v1::CheckRulesRequest to the end of `input`, a descriptor. Writes the
// v1::CheckRulesResponse and gives true, or writes a v1::Refusal and gives false.
bool AnswerCheck(int input, std::ostream& out);

}  // namespace muster::server::rules_check
