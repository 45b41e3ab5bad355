// Replies as JSON.
#pragma once

#include <google/protobuf/message.h>

#include <string>

namespace muster::server::gateway {

// Appends `reply` with every field that has no presence, since a balance of 0 must print. It may
// empty `reply`. False if that has no JSON form.
bool AppendJson(google::protobuf::Message& reply, std::string& json);

}  // namespace muster::server::gateway
