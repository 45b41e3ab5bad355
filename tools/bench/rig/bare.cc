#include "bench/rig/bare.h"

#include <grpcpp/server.h>
#include <grpcpp/server_builder.h>
#include <rocksdb/db.h>

#include <condition_variable>
#include <iostream>
#include <mutex>
#include <thread>

#include "bare.grpc.pb.h"
#include "base/big_endian.h"
#include "bench/rig/calls.h"
#include "bench/rig/child.h"
#include "bench/rig/streams.h"
#include "crypto/crypto.h"

namespace muster::bench {
namespace {

rocksdb::WriteOptions Synced() {
  rocksdb::WriteOptions options;
  options.sync = true;
  return options;
}

class BareService final : public bare::BareService::Service {
 public:
  explicit BareService(rocksdb::DB& store) : store_(store) {}

  grpc::Status Append(grpc::ServerContext*, const bare::AppendRequest* request,
                      bare::AppendResponse*) override {
    const rocksdb::Status put = store_.Put(Synced(), request->key(), request->value());
    return put.ok() ? grpc::Status::OK : grpc::Status(grpc::INTERNAL, put.ToString());
  }

  grpc::Status AppendStream(
      grpc::ServerContext*,
      grpc::ServerReaderWriter<bare::AppendResponse, bare::AppendRequest>* stream) override {
    stream->SendInitialMetadata();
    std::mutex mutex;
    std::condition_variable_any arrived;
    rocksdb::WriteBatch waiting;
    const std::jthread writer([&](const std::stop_token& stop) {
      std::unique_lock lock(mutex);
      while (arrived.wait(lock, stop, [&] { return waiting.Count() > 0; })) {
        rocksdb::WriteBatch batch = std::exchange(waiting, rocksdb::WriteBatch());
        lock.unlock();
        if (!store_.Write(Synced(), &batch).ok()) return;
        for (uint32_t left = batch.Count(); left > 0; --left) {
          stream->Write({},
                        left > 1 ? grpc::WriteOptions().set_buffer_hint() : grpc::WriteOptions());
        }
        lock.lock();
      }
    });
    for (bare::AppendRequest request; stream->Read(&request); arrived.notify_one()) {
      const std::lock_guard lock(mutex);
      waiting.Put(request.key(), request.value());
    }
    return grpc::Status::OK;
  }

  grpc::Status Count(grpc::ServerContext*, const bare::CountRequest*,
                     bare::CountResponse* reply) override {
    const std::unique_ptr<rocksdb::Iterator> row(store_.NewIterator({}));
    for (row->SeekToFirst(); row->Valid(); row->Next()) reply->set_values(reply->values() + 1);
    return grpc::Status::OK;
  }

 private:
  rocksdb::DB& store_;
};

std::vector<CallSequence> AppendsOf(const AppendLoad& load) {
  std::vector<CallSequence> scripts(load.clients);
  bare::AppendRequest request;
  for (int client = 0; client < load.clients; ++client) {
    for (int64_t number = 0; number < load.calls; ++number) {
      request.set_key(absl::StrCat(ToBigEndian(client), ToBigEndian(number)));
      request.set_value(RandomBytes(load.entry_bytes));
      scripts[client].emplace_back("/muster.bare.BareService/Append", "none", request);
    }
  }
  return scripts;
}

}  // namespace

absl::Status ServeBare() {
  rocksdb::Options options;
  options.create_if_missing = true;
  options.error_if_exists = true;
  rocksdb::DB* opened = nullptr;
  const rocksdb::Status status = rocksdb::DB::Open(options, "store", &opened);
  if (!status.ok()) return absl::UnavailableError(status.ToString());
  const std::unique_ptr<rocksdb::DB> store(opened);

  BareService service(*store);
  int port = 0;
  grpc::ServerBuilder builder;
  builder.SetSyncServerOption(grpc::ServerBuilder::MAX_POLLERS, 128);  // Keeps idle threads.
  builder.AddListeningPort("127.0.0.1:0", grpc::InsecureServerCredentials(), &port);
  const std::unique_ptr<grpc::Server> server = builder.RegisterService(&service).BuildAndStart();
  if (server == nullptr) return absl::UnavailableError("cannot listen on 127.0.0.1");
  std::cout << "listening grpc=127.0.0.1:" << port << "\n" << std::flush;
  server->Wait();
  return absl::OkStatus();
}

absl::StatusOr<Timing> AppendToBare(const std::filesystem::path& scratch, const AppendLoad& load) {
  ASSIGN_OR_RETURN(const auto folder, Scratch::In(scratch));
  const std::string self = std::filesystem::read_symlink("/proc/self/exe");
  ASSIGN_OR_RETURN(const auto server,
                   Child::Start({.words = {self, kServeBare}, .folder = folder->path()}));
  ASSIGN_OR_RETURN(const std::string address, server->Await("listening grpc="));
  ASSIGN_OR_RETURN(Timing timing, (load.streamed ? DriveStreams : Drive)(address, AppendsOf(load)));

  ASSIGN_OR_RETURN(const auto channel, Connect(address));
  const EncodedCall count("/muster.bare.BareService/Count", "none", bare::CountRequest());
  ASSIGN_OR_RETURN(const auto counted, Ask<bare::CountResponse>(channel, count));
  timing.counted = counted.values();
  RETURN_IF_ERROR(CheckCount("values in the bare store", timing.counted, load.entries()));
  return timing;
}

}  // namespace muster::bench
