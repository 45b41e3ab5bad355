// Which connections count as one peer's.
#pragma once

#include <boost/asio/ip/address.hpp>
#include <string>

namespace muster::server {

// An IPv4 address, or an IPv6 /64, since one subscriber has a whole network of IPv6 addresses.
inline std::string PeerKey(const boost::asio::ip::address& address) {
  namespace ip = boost::asio::ip;
  if (address.is_v4()) return address.to_string();
  if (address.to_v6().is_v4_mapped())
    return ip::make_address_v4(ip::v4_mapped, address.to_v6()).to_string();
  const auto bytes = address.to_v6().to_bytes();
  return {bytes.begin(), bytes.begin() + bytes.size() / 2};
}

}  // namespace muster::server
