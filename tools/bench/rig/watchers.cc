#include "bench/rig/watchers.h"

#include "bench/rig/child.h"
#include "muster/v1/ledger_service.pb.h"

namespace muster::bench {

Watchers::~Watchers() {
  for (Stream& stream : streams_) {
    stream.context.TryCancel();
    grpc::Status ignored;
    stream.call->Finish(&ignored, this);
    Completes();
  }
}

absl::Status Watchers::Add(const std::string& address, const EncodedCall& watch) {
  RETURN_IF_ERROR(CheckInterrupt());
  ASSIGN_OR_RETURN(const auto channel, Connect(address));
  Stream& stream = streams_.emplace_back();
  watch.Prepare(stream.context);
  stream.call = grpc::GenericStub(channel).PrepareCall(&stream.context, watch.method, &queue_);
  stream.call->StartCall(this);
  if (Completes()) {
    stream.call->WriteLast(watch.request, {}, this);
    Completes();  // A failure here fails the next step too.
    stream.call->ReadInitialMetadata(this);
    if (Completes()) return absl::OkStatus();
  }
  return absl::UnavailableError("a watcher could not start");
}

absl::StatusOr<int> Watchers::AwaitEntries() {
  int told = 0;
  for (Stream& stream : streams_) {
    grpc::ByteBuffer bytes;
    stream.call->Read(&bytes, this);
    if (!Completes()) continue;
    v1::WatchResponse reply;
    RETURN_IF_ERROR(Decode(bytes, reply));
    told += reply.has_entry() ? 1 : 0;
  }
  return told;
}

bool Watchers::Completes() {
  void* tag = nullptr;
  bool ok = false;
  return queue_.Next(&tag, &ok) && ok;
}

}  // namespace muster::bench
