// Calls to one server with one token.
//
// Each method of the API has a request type of its own, so a request says where it goes, and there
// is no code here for any one method. A request with a `request_id` field is given a random one,
// and is sent again with the same one while the server is briefly unreachable.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "cli/errors.h"
#include "cli/net/login_link.h"
#include "google/protobuf/message.h"

namespace grpc {
class Channel;
}  // namespace grpc

namespace muster::cli {

class ServerConnection {
 public:
  using Message = google::protobuf::Message;

  // Nothing is sent until the first call. The link's campaign goes in each request that names none.
  explicit ServerConnection(LoginLink link) : link_(std::move(link)) {}

  const LoginLink& link() const { return link_; }
  // Whether a request that may have written something was accepted.
  bool wrote() const { return wrote_; }
  // Later calls fail at once if the server is unreachable.
  void StopRetrying() { retries_ = false; }

  // For a list, the reply holds every page.
  template <typename Reply>
  absl::StatusOr<Reply> Call(const Message& request) {
    Reply reply;
    RETURN_IF_ERROR(CallForAllPages(request, reply));
    return reply;
  }

  // Gives each reply of a stream to `take`, whose failure ends it. Once a reply has been taken, a
  // broken stream is not tried again.
  template <typename Reply>
  absl::Status Download(const Message& request,
                        const std::function<absl::Status(const Reply&)>& take) {
    Reply reply;
    return CallWithRetries(
        {.request = request, .reply = reply, .take = [&] { return take(reply); }});
  }

  // Streams `content` in the `chunk` fields of `request` and of as many more as it takes.
  template <typename Reply>
  absl::StatusOr<Reply> Upload(const Message& request, absl::string_view content,
                               const std::function<void(size_t sent)>& progress) {
    Reply reply;
    RETURN_IF_ERROR(CallWithRetries(
        {.request = request, .reply = reply, .content = content, .progress = progress}));
    return reply;
  }

 private:
  struct CallSpec {
    const Message& request;
    Message& reply;
    std::function<absl::Status()> take;
    absl::string_view content;
    std::function<void(size_t)> progress;
  };
  class Attempt;

  absl::Status CallForAllPages(const Message& request, Message& reply);
  absl::Status CallWithRetries(const CallSpec& spec);
  absl::Status OpenChannel();

  LoginLink link_;
  std::shared_ptr<grpc::Channel> channel_;
  bool retries_ = true;
  bool answered_ = false;
  bool wrote_ = false;
};

}  // namespace muster::cli
