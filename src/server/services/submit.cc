// Submit, which holds no thread while its write goes to disk.
#include <atomic>
#include <memory>
#include <utility>

#include "base/status.h"
#include "server/services/routes.h"

namespace muster::server {
namespace {

using SubmitCount = std::shared_ptr<std::atomic<int>>;

class UnarySubmit : public std::enable_shared_from_this<UnarySubmit> {
 public:
  UnarySubmit(const ServiceContext& context, std::shared_ptr<Call> call, SubmitCount under_way)
      : context_(context), call_(std::move(call)), under_way_(std::move(under_way)) {}

  absl::Status Start(v1::SubmitRequest request) {
    SubmitOptions options{.stop = call_->stop()};
    // If it is the only one, waiting on this thread is quicker than passing it between three.
    if (++*under_way_ > 1) options.wake = [self = shared_from_this()] { self->Wake(); };
    counted_ = {under_way_.get(), [count = under_way_](void*) { --*count; }};
    ASSIGN_OR_RETURN(pending_, context_.ledger.StartSubmit(call_->token(), std::move(request),
                                                           std::move(options)));
    const bool waits = pending_->stage() == PendingSubmit::Stage::kWriting;
    return waits && --steps_left_ > 0 ? absl::OkStatus() : Finish();
  }

 private:
  void Wake() {
    if (--steps_left_ > 0) return;
    context_.scheduler.Post(call_->client(), [self = shared_from_this()] {
      self->call_->Run([&] { return self->Finish(); });
    });
  }

  absl::Status Finish() {
    const std::unique_ptr<PendingSubmit> pending = std::move(pending_);
    const absl::StatusOr<v1::SubmitResponse> response = pending->Finish();
    counted_ = nullptr;
    if (response.ok()) call_->Reply(*response);
    return response.status();
  }

  const ServiceContext& context_;
  const std::shared_ptr<Call> call_;
  const SubmitCount under_way_;
  Permit counted_;
  std::unique_ptr<PendingSubmit> pending_;
  std::atomic<int> steps_left_ = 2;  // The end of `Start`, and the wake. The later one finishes.
};

}  // namespace

void AddSubmit(Routes& routes) {
  routes.AddOneRequest(
      *v1::SubmitRequest::descriptor(),
      [&context = routes.context(), under_way = std::make_shared<std::atomic<int>>()](
          const std::shared_ptr<Call>& call, Incoming& incoming) -> absl::Status {
        v1::SubmitRequest request;
        RETURN_IF_ERROR(incoming.ParseInto(request));
        return std::make_shared<UnarySubmit>(context, call, under_way)->Start(std::move(request));
      });
}

}  // namespace muster::server
