#pragma once

#include <memory>

#include "google/protobuf/any.pb.h"

namespace muster::rules::orders {

// A sealed command. It is read once, and every copy of the game shares it.
class Order {
 public:
  // Throws std::out_of_range unless `packed` holds a command that this release knows.
  explicit Order(const google::protobuf::Any& packed);

  const google::protobuf::Any& packed() const { return read_->packed; }
  // The member of the `Command` oneof.
  const google::protobuf::Message& command() const { return *read_->command; }

  bool operator==(const Order& other) const;

 private:
  struct Read {
    google::protobuf::Any packed;
    std::unique_ptr<const google::protobuf::Message> envelope;
    const google::protobuf::Message* command = nullptr;  // In `envelope`.
  };

  std::shared_ptr<const Read> read_;
};

}  // namespace muster::rules::orders
