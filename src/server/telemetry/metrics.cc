#include "server/telemetry/metrics.h"

#include <prometheus/text_serializer.h>
#include <unistd.h>

#include <fstream>
#include <utility>

#include "absl/time/clock.h"

namespace muster::server {
namespace {

using prometheus::BuildCounter;
using prometheus::BuildGauge;
using prometheus::BuildHistogram;

prometheus::Histogram::BucketBoundaries SecondsBuckets() {
  return {0.001, 0.004, 0.016, 0.064, 0.25, 1, 4, 16};
}

template <typename Builder>
auto& Declare(Builder builder, prometheus::Registry& registry, const char* name, const char* help) {
  return builder.Name(name).Help(help).Register(registry);
}

double ResidentBytes() {
  double all_pages = 0;
  double resident_pages = 0;
  std::ifstream("/proc/self/statm") >> all_pages >> resident_pages;
  return resident_pages * static_cast<double>(sysconf(_SC_PAGESIZE));
}

}  // namespace

class Metrics::MeteredStore final : public Store {
 public:
  MeteredStore(std::unique_ptr<Store> store, Metrics& metrics)
      : store_(std::move(store)), metrics_(metrics) {}

  absl::Status Append(const Write& write) override {
    const absl::Time start = absl::Now();
    return Appended(write, start, store_->Append(write));
  }

  void StartAppend(const Write& write, std::function<void(absl::Status)> done) override {
    store_->StartAppend(
        write, [this, &write, start = absl::Now(), done = std::move(done)](absl::Status outcome) {
          done(Appended(write, start, std::move(outcome)));
        });
  }

  absl::StatusOr<store::v1::CampaignRow> ReadCampaign(const std::string& id) override {
    return Counted(store_->ReadCampaign(id));
  }
  absl::StatusOr<store::v1::TokenRow> ReadToken(const std::string& token_hash) override {
    return Counted(store_->ReadToken(token_hash));
  }
  absl::StatusOr<std::string> ReadBlob(const std::string& campaign, BlobKind kind,
                                       const std::string& sha256) override {
    return Counted(store_->ReadBlob(campaign, kind, sha256));
  }
  absl::StatusOr<std::vector<store::v1::CampaignRow>> ListCampaigns(const std::string& after,
                                                                    int limit) override {
    return Counted(store_->ListCampaigns(after, limit));
  }
  absl::StatusOr<StoredDocument> ReadDrafts(const std::string& campaign) override {
    return Counted(store_->ReadDrafts(campaign));
  }
  absl::StatusOr<StoredDocument> ReadNotifications(const std::string& campaign) override {
    return Counted(store_->ReadNotifications(campaign));
  }
  absl::Status WriteNotifications(const std::string& campaign,
                                  const StoredDocument& next) override {
    return Counted(store_->WriteNotifications(campaign, next));
  }
  absl::StatusOr<std::map<std::string, int64_t>> ListNotifications() override {
    return Counted(store_->ListNotifications());
  }
  absl::StatusOr<int64_t> ReadHead(const std::string& campaign) override {
    return Counted(store_->ReadHead(campaign));
  }
  absl::Status ReadEntries(const std::string& campaign, int64_t after,
                           const std::function<absl::Status(StoredEntry)>& visit) override {
    return Counted(store_->ReadEntries(campaign, after, visit));
  }
  absl::Status ReadTokens(
      const std::function<absl::Status(const store::v1::TokenRow&)>& visit) override {
    return Counted(store_->ReadTokens(visit));
  }
  absl::Status NoteBackup() override { return Counted(store_->NoteBackup()); }
  absl::StatusOr<bool> WasBackedUp() override { return Counted(store_->WasBackedUp()); }
  bool IsShared() const override { return store_->IsShared(); }
  absl::StatusOr<std::map<std::string, Tip>> ReadTips(
      const std::vector<std::string>& campaigns) override {
    return Counted(store_->ReadTips(campaigns));
  }

 private:
  absl::Status Appended(const Write& write, absl::Time start, absl::Status outcome) {
    metrics_.append_seconds_.Observe(absl::ToDoubleSeconds(absl::Now() - start));
    if (outcome.ok()) metrics_.entries_.Increment(static_cast<double>(write.entries.size()));
    return Counted(std::move(outcome));
  }

  absl::Status Counted(absl::Status status) {
    if (absl::IsUnavailable(status) || absl::IsDataLoss(status)) {
      metrics_.store_failures_.Increment();
    }
    return status;
  }

  template <typename T>
  absl::StatusOr<T> Counted(absl::StatusOr<T> result) {
    Counted(result.status()).IgnoreError();
    return result;
  }

  const std::unique_ptr<Store> store_;
  Metrics& metrics_;
};

Metrics::Metrics(std::filesystem::path data)
    : data_(std::move(data)),
      calls_(Declare(BuildCounter(), registry_, "muster_calls_total", "Calls that have ended.")),
      open_calls_(Declare(BuildGauge(), registry_, "muster_open_calls",
                          "Calls under way, watchers included.")),
      call_seconds_(
          Declare(BuildHistogram(), registry_, "muster_call_seconds", "How long calls took.")),
      append_seconds_(Declare(BuildHistogram(), registry_, "muster_append_seconds",
                              "How long writes waited to be durable.")
                          .Add({}, SecondsBuckets())),
      entries_(
          Declare(BuildCounter(), registry_, "muster_entries_total", "Entries written.").Add({})),
      store_failures_(Declare(BuildCounter(), registry_, "muster_store_failures_total",
                              "Reads and writes that met a failing disk or damage.")
                          .Add({})),
      last_backup_(Declare(BuildGauge(), registry_, "muster_last_backup_timestamp_seconds",
                           "When a sound backup was last sent; 0 if not since the start.")
                       .Add({})),
      free_bytes_(Declare(BuildGauge(), registry_, "muster_disk_free_bytes",
                          "Room left on the data folder's disk.")
                      .Add({})),
      resident_bytes_(
          Declare(BuildGauge(), registry_, "process_resident_memory_bytes", "Memory in use.")
              .Add({})) {
  Declare(BuildGauge(), registry_, "process_start_time_seconds", "When the server started.")
      .Add({})
      .SetToCurrentTime();
}

void Metrics::CallBegan(const std::string& method) {
  open_calls_.Add({{"method", method}}).Increment();
}

void Metrics::CallEnded(const std::string& method, const std::string& code, absl::Duration taken) {
  open_calls_.Add({{"method", method}}).Decrement();
  calls_.Add({{"method", method}, {"code", code}}).Increment();
  call_seconds_.Add({{"method", method}}, SecondsBuckets()).Observe(absl::ToDoubleSeconds(taken));
}

std::unique_ptr<Store> Metrics::Metered(std::unique_ptr<Store> store) {
  return std::make_unique<MeteredStore>(std::move(store), *this);
}

std::string Metrics::Text() {
  std::error_code error;
  const std::uintmax_t room = std::filesystem::space(data_, error).available;
  free_bytes_.Set(error ? 0 : static_cast<double>(room));
  resident_bytes_.Set(ResidentBytes());
  const prometheus::TextSerializer serializer;
  return static_cast<const prometheus::Serializer&>(serializer).Serialize(registry_.Collect());
}

}  // namespace muster::server
