// A ledger of toy campaigns over a RocksDB store, on a disk that can be made to fail.
#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "base/status.h"
#include "ledger/fixture.h"
#include "store/rocksdb/rocks_store.h"
#include "store/simulated_disk.h"

namespace muster {

class DiskFixture {
 public:
  explicit DiskFixture(std::filesystem::path folder) : folder_(std::move(folder)) {}

  absl::Status Restart() {
    Stop();
    ASSIGN_OR_RETURN(store_, OpenRocksStore(folder_, env_.get()));
    ledger_ = std::make_unique<Ledger>(*store_, rules_,
                                       LedgerOptions{.owner_token = ToyCampaign::kOwnerToken});
    return absl::OkStatus();
  }

  void Stop() {
    ledger_.reset();
    store_.reset();
  }

  bool running() const { return ledger_ != nullptr; }
  store::SimulatedDisk& disk() { return *disk_; }
  Store& store() { return *store_; }
  Ledger& ledger() { return *ledger_; }

  // It may be repeated.
  absl::Status Create(const std::string& id) {
    return ledger_
        ->CreateCampaign(ToyCampaign::kOwnerToken, Text("name: '", id, "' request_id: 'create'"),
                         toy::DefaultSettings())
        .status();
  }

  // As the owner.
  template <typename Request, typename Reply>
  absl::StatusOr<Reply> Ask(const std::string& campaign,
                            absl::StatusOr<Reply> (Session::*method)(const Request&) const,
                            const std::type_identity_t<Request>& request) {
    ASSIGN_OR_RETURN(const Session session, ledger_->Open(ToyCampaign::kOwnerToken, campaign));
    return (session.*method)(request);
  }

 private:
  const std::filesystem::path folder_;
  const toy::Rules rules_;
  const std::shared_ptr<store::SimulatedDisk> disk_ = std::make_shared<store::SimulatedDisk>();
  const std::unique_ptr<rocksdb::Env> env_ = rocksdb::NewCompositeEnv(disk_);
  std::unique_ptr<Store> store_;
  std::unique_ptr<Ledger> ledger_;
};

}  // namespace muster
