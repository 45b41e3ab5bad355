// The calls that carry a file, in chunks that any gRPC client accepts.
#pragma once

#include <string>

#include "server/calls/exchange.h"
#include "server/services/services.h"

namespace muster::server {

absl::Status SendAttachment(const ServiceContext& context, Exchange& call);
absl::Status SendExport(const ServiceContext& context, Exchange& call);
absl::Status SendBackup(const Ledger& ledger, const ServerOptions& options,
                        const std::string& token, Exchange& call);
absl::Status ReceiveImport(const ServiceContext& context, Exchange& call);

}  // namespace muster::server
