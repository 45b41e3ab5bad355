#pragma once

#include <memory>

#include "base/state_codec.h"
#include "google/protobuf/any.pb.h"

namespace muster::rules::orders {

// A sealed command. It is read once, and every copy of the game shares it.
class Order {
 public:
  // Throws std::out_of_range unless `packed` holds a command that this release knows.
  explicit Order(const google::protobuf::Any& packed);
  Order() = default;  // Only to be loaded.

  const google::protobuf::Any& packed() const { return read_->packed; }
  // The member of the `Command` oneof.
  const google::protobuf::Message& command() const { return *read_->command; }
  const google::protobuf::Descriptor* type() const { return read_->type; }

  bool operator==(const Order& other) const;

  void Save(StateWriter& out) const { out(packed()); }
  void Load(StateReader& in) { *this = Order(in.Take<google::protobuf::Any>()); }

 private:
  struct Read {
    google::protobuf::Any packed;
    std::unique_ptr<const google::protobuf::Message> envelope;
    const google::protobuf::Message* command = nullptr;  // In `envelope`.
    const google::protobuf::Descriptor* type = nullptr;
  };

  std::shared_ptr<const Read> read_;
};

}  // namespace muster::rules::orders
