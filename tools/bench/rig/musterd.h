// A real musterd, with a new store of its own.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>

#include "bench/rig/calls.h"
#include "bench/rig/child.h"
#include "bench/rig/cluster.h"

namespace muster::bench {

class Musterd {
 public:
  // Lifted are the rate, the watchers and the log's quota, which the benchmark's own work exceeds.
  enum class Limits { kLifted, kDefault };
  enum class Snapshots { kKept, kDeleted };
  // With a cluster, which must outlive it, its store is a new database there.
  static absl::StatusOr<std::unique_ptr<Musterd>> Start(const std::filesystem::path& program,
                                                        const std::filesystem::path& scratch,
                                                        const Cluster* cluster, Limits limits);
  // Another server on the same database. It must not outlive this one.
  absl::StatusOr<std::unique_ptr<Musterd>> StartAnother() const;
  ~Musterd();

  // Stops it and starts it again, with no campaign loaded. Gives the seconds until it listened.
  absl::StatusOr<double> Restart(Snapshots snapshots = Snapshots::kKept);

  const Child& process() const { return *process_; }
  const std::string& address() const { return address_; }
  const std::shared_ptr<grpc::Channel>& channel() const { return channel_; }

  // `method` is "PlayService/Submit". With no token, the call is the owner's.
  EncodedCall CallOf(const std::string& method, const google::protobuf::Message& request,
                     const std::string& token = "") const;

  template <typename Reply>
  absl::StatusOr<Reply> Ask(const std::string& method,
                            const google::protobuf::Message& request) const {
    return bench::Ask<Reply>(channel_, CallOf(method, request));
  }

  absl::StatusOr<int64_t> HeadOf(const std::string& campaign) const;
  absl::StatusOr<int64_t> StoredBytes() const;

 private:
  Musterd() = default;

  std::filesystem::path program_;
  std::vector<std::string> flags_;
  const Cluster* cluster_ = nullptr;  // Null unless it owns a database there.
  std::string database_;
  std::unique_ptr<Scratch> scratch_;
  std::unique_ptr<Child> process_;
  std::string address_;
  std::string owner_token_;
  std::shared_ptr<grpc::Channel> channel_;
};

}  // namespace muster::bench
