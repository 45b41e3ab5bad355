// What the server counts, for Prometheus. No name or label depends on a campaign or a caller.
#pragma once

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>

#include <filesystem>
#include <memory>
#include <string>

#include "absl/time/time.h"
#include "muster/store.h"

namespace muster::server {

// Every method may be called from any thread.
class Metrics {
 public:
  // `data` is the folder whose disk is measured.
  explicit Metrics(std::filesystem::path data);

  // `method` is the name of one of the API's RPCs.
  void CallBegan(const std::string& method);
  void CallEnded(const std::string& method, const std::string& code, absl::Duration taken);
  void BackedUp() { last_backup_.SetToCurrentTime(); }

  // `store`, with its appends counted and timed. This must outlive it.
  std::unique_ptr<Store> Metered(std::unique_ptr<Store> store);

  // In Prometheus's text format.
  std::string Text();

 private:
  class MeteredStore;

  const std::filesystem::path data_;
  prometheus::Registry registry_;
  prometheus::Family<prometheus::Counter>& calls_;
  prometheus::Family<prometheus::Gauge>& open_calls_;
  prometheus::Family<prometheus::Histogram>& call_seconds_;
  prometheus::Histogram& append_seconds_;
  prometheus::Counter& entries_;
  prometheus::Counter& store_failures_;
  prometheus::Gauge& last_backup_;
  prometheus::Gauge& free_bytes_;
  prometheus::Gauge& resident_bytes_;
};

}  // namespace muster::server
