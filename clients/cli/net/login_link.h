// Server addresses, and the links that people log in with: muster://HOST:PORT/CAMPAIGN#TOKEN.
// A server that signs its own certificate has ?pin=PIN before the #.
#pragma once

#include <string>

#include "cli/errors.h"

namespace muster::cli {

struct ServerAddress {
  std::string address = "127.0.0.1:7460";  // Always HOST:PORT.
  bool tls = false;
  std::string ca_file;  // Empty to trust the system's authorities.
  std::string pin;  // The hash of the one key to trust instead, as PinOf gives it. May be empty.

  bool IsLoopback() const;
  ServerAddress WithPort(int port) const;
  // As a web port: "https://club.example".
  std::string WebOrigin() const;
};

struct LoginLink {
  ServerAddress server;
  std::string campaign;  // Empty for the server's owner.
  std::string token;

  std::string ToString() const;
  // For a browser, when `server` is the web port: http://HOST:PORT/CAMPAIGN#TOKEN.
  std::string ToWebString() const;
};

// Reads HOST, HOST:PORT, or either after muster:// or musters:// (which asks for TLS).
absl::StatusOr<ServerAddress> ParseServer(absl::string_view text);

// Reads an origin like https://club.example.
absl::StatusOr<ServerAddress> ParseWebServer(absl::string_view text);

// Whether it starts with http:// or https://.
bool IsWebLink(absl::string_view text);

// A failure never repeats the text, which holds a token. A web link's server has the browsers'
// port, which FindGrpcPort can replace.
absl::StatusOr<LoginLink> ParseLink(absl::string_view text);
absl::StatusOr<LoginLink> ParseWebLink(absl::string_view text);

// Whether it could be sent as a bearer token at all.
bool IsToken(absl::string_view text);

}  // namespace muster::cli
