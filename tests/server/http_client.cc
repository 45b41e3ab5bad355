#include "server/http_client.h"

#include <arpa/inet.h>
#include <gtest/gtest.h>
#include <sys/socket.h>
#include <unistd.h>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"

namespace muster::server {

HttpClient::HttpClient(int port) : socket_(socket(AF_INET, SOCK_STREAM, 0)) {
  const timeval send_timeout{.tv_sec = 20};
  setsockopt(socket_, SOL_SOCKET, SO_RCVTIMEO, &send_timeout, sizeof send_timeout);
  setsockopt(socket_, SOL_SOCKET, SO_SNDTIMEO, &send_timeout, sizeof send_timeout);
  const sockaddr_in address{.sin_family = AF_INET,
                            .sin_port = htons(static_cast<uint16_t>(port)),
                            .sin_addr = {htonl(INADDR_LOOPBACK)}};
  EXPECT_EQ(connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address), 0);
}

HttpClient::~HttpClient() { close(socket_); }

HttpClient& HttpClient::Send(absl::string_view bytes) {
  // A server that refuses may close before it has everything, and its reply is what counts.
  send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
  return *this;
}

HttpClient& HttpClient::Get(absl::string_view path, absl::string_view headers) {
  return Send(absl::StrCat("GET ", path, " HTTP/1.1\r\nHost: test\r\n", headers, "\r\n"));
}

HttpClient& HttpClient::Post(absl::string_view method, absl::string_view type,
                             absl::string_view body, absl::string_view headers) {
  return Send(absl::StrCat("POST /muster.v1.", method, " HTTP/1.1\r\nHost: test\r\n", headers,
                           "Content-Type: application/", type, "\r\nContent-Length: ", body.size(),
                           "\r\n\r\n", body));
}

gateway::HttpResponse HttpClient::Head() {
  const std::string first = Line();
  if (first.empty()) return {.status = 0};
  gateway::HttpResponse reply{.status = std::stoi(first.substr(first.find(' ')))};
  for (std::string line = Line(); !line.empty(); line = Line()) {
    const std::pair<std::string, std::string> header =
        absl::StrSplit(line, absl::MaxSplits(": ", 1));
    reply.headers.insert(header);
  }
  reply.streams = reply.headers.contains("transfer-encoding");
  return reply;
}

std::string HttpClient::Chunk() {
  std::string chunk = Take(std::stoul(Line(), nullptr, 16));
  EXPECT_EQ(Line(), "");
  return chunk;
}

gateway::HttpResponse HttpClient::Whole() {
  gateway::HttpResponse reply = Head();
  if (reply.streams) {
    for (std::string chunk = Chunk(); !chunk.empty(); chunk = Chunk()) reply.body += chunk;
  } else if (reply.headers.contains("content-length")) {
    reply.body = Take(std::stoul(reply.headers["content-length"]));
  }
  return reply;
}

bool HttpClient::Fill() {
  char piece[1 << 16];
  const ssize_t count = recv(socket_, piece, sizeof piece, 0);
  EXPECT_FALSE(count < 0 && errno == EAGAIN) << "the server says nothing";
  if (count > 0) input_.append(piece, count);
  return count > 0;
}

std::string HttpClient::Take(size_t bytes) {
  while (input_.size() < bytes && Fill()) continue;
  std::string taken = input_.substr(0, bytes);
  input_.erase(0, bytes);
  return taken;
}

std::string HttpClient::Line() {
  while (input_.find("\r\n") == std::string::npos) {
    if (!Fill()) return "";
  }
  std::string line = Take(input_.find("\r\n"));
  Take(2);
  return line;
}

}  // namespace muster::server
