// Every RPC of muster.v1. They make no access check: the ledger makes them all.
#pragma once

#include <grpcpp/impl/service_type.h>

#include <memory>
#include <vector>

#include "muster/ledger.h"
#include "server/watches.h"

namespace muster::server {

// The arguments must outlive the services.
std::vector<std::unique_ptr<grpc::Service>> MakeServices(const Ledger& ledger,
                                                         const Rulebook& rulebook,
                                                         Watches& watches);

}  // namespace muster::server
