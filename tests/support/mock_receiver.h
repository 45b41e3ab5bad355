// A web server on loopback that stands in for a webhook's receiver.
#pragma once

#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <chrono>
#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "gtest/gtest.h"

namespace muster {

class MockReceiver {
 public:
  using Clock = std::chrono::steady_clock;

  struct Request {
    std::string target;
    std::map<std::string, std::string> headers;  // By their names in small letters.
    std::string body;
    Clock::time_point time;
  };

  MockReceiver() {
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    auto* const generic = reinterpret_cast<sockaddr*>(&address);
    EXPECT_EQ(bind(socket_, generic, size), 0);
    EXPECT_EQ(getsockname(socket_, generic, &size), 0);
    EXPECT_EQ(listen(socket_, SOMAXCONN), 0);
    port_ = ntohs(address.sin_port);
    thread_ = std::jthread([this](const std::stop_token& stop) { Serve(stop); });
  }
  MockReceiver(const MockReceiver&) = delete;
  MockReceiver& operator=(const MockReceiver&) = delete;
  ~MockReceiver() {
    thread_ = {};
    for (const int connection : unanswered_) close(connection);
    close(socket_);
  }

  int port() const { return port_; }
  std::string origin() const { return absl::StrCat("http://127.0.0.1:", port_); }

  // Each answers one request, in order: a status and any headers, as in "429 Slow\r\nRetry-After:
  // 3". An empty one never answers. Later requests get 200.
  void AnswerNext(const std::string& head) {
    const std::lock_guard lock(mutex_);
    answers_.push_back(head);
  }

  std::vector<Request> requests() const {
    const std::lock_guard lock(mutex_);
    return requests_;
  }
  int connections() const {
    const std::lock_guard lock(mutex_);
    return connections_;
  }

  // The next request that holds `text`, after the one that this last gave. The wait is bounded.
  Request Await(const std::string& text) {
    std::unique_lock lock(mutex_);
    const bool came = arrived_.wait_for(lock, std::chrono::seconds(60), [&] {
      while (next_ < requests_.size() && !absl::StrContains(requests_[next_].body, text)) ++next_;
      return next_ < requests_.size();
    });
    if (came) return requests_[next_++];
    std::string bodies;
    for (const Request& request : requests_) absl::StrAppend(&bodies, "\n", request.body);
    throw std::runtime_error(absl::StrCat("no request held ", text, bodies));
  }

 private:
  static bool ReadMore(int connection, std::string& bytes) {
    char buffer[4096];
    pollfd waiting{.fd = connection, .events = POLLIN};
    const ssize_t size =
        poll(&waiting, 1, 5'000) == 1 ? read(connection, buffer, sizeof buffer) : 0;
    if (size > 0) bytes.append(buffer, size);
    return size > 0;
  }

  static Request Read(int connection) {
    std::string bytes;
    while (!absl::StrContains(bytes, "\r\n\r\n")) {
      if (!ReadMore(connection, bytes)) return {};
    }
    const std::pair<std::string, std::string> parts =
        absl::StrSplit(bytes, absl::MaxSplits("\r\n\r\n", 1));
    Request request{
        .headers = {{"content-length", "0"}}, .body = parts.second, .time = Clock::now()};
    for (const absl::string_view line : absl::StrSplit(parts.first, "\r\n")) {
      const std::vector<std::string> words = absl::StrSplit(line, ' ');
      const std::pair<std::string, std::string> header =
          absl::StrSplit(line, absl::MaxSplits(": ", 1));
      if (request.target.empty()) request.target = words.at(1);
      request.headers[absl::AsciiStrToLower(header.first)] = header.second;
    }
    while (request.body.size() < std::stoul(request.headers["content-length"])) {
      if (!ReadMore(connection, request.body)) break;
    }
    return request;
  }

  void Serve(const std::stop_token& stop) {
    for (pollfd waiting{.fd = socket_, .events = POLLIN}; !stop.stop_requested();) {
      if (poll(&waiting, 1, 50) != 1) continue;
      const int connection = accept4(socket_, nullptr, nullptr, SOCK_CLOEXEC);
      {
        const std::lock_guard lock(mutex_);
        ++connections_;
      }
      Request request = Read(connection);
      const std::lock_guard lock(mutex_);
      if (answers_.empty()) answers_.emplace_back("200 OK");
      if (answers_.front().empty()) {
        unanswered_.push_back(connection);
      } else {
        const std::string reply = absl::StrCat(
            "HTTP/1.1 ", answers_.front(), "\r\nContent-Length: 0\r\nConnection: close\r\n\r\n");
        send(connection, reply.data(), reply.size(), MSG_NOSIGNAL);
        close(connection);
      }
      answers_.pop_front();
      requests_.push_back(std::move(request));
      arrived_.notify_all();
    }
  }

  const int socket_ = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  int port_ = 0;
  mutable std::mutex mutex_;
  std::condition_variable arrived_;
  std::deque<std::string> answers_;
  std::vector<Request> requests_;
  std::vector<int> unanswered_;
  int connections_ = 0;
  size_t next_ = 0;
  std::jthread thread_;
};

}  // namespace muster
