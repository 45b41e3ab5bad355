// One of a limited number of things that may run at once.
#pragma once

#include <memory>

namespace muster::server {

// It is given back when its last copy is destroyed.
using Permit = std::shared_ptr<void>;

}  // namespace muster::server
