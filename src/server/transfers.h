// The calls that carry a file, in chunks that any gRPC client accepts.
#pragma once

#include <grpcpp/support/sync_stream.h>

#include <string>

#include "muster/ledger.h"
#include "muster/v1/server_service.pb.h"
#include "server/hosting.h"

namespace muster::server {

absl::Status SendAttachment(const Ledger& ledger, const std::string& token,
                            const v1::GetAttachmentRequest& request,
                            grpc::ServerWriter<v1::GetAttachmentResponse>& stream);

absl::Status SendExport(const Ledger& ledger, const std::string& token,
                        const v1::ExportRequest& request,
                        grpc::ServerWriter<v1::ExportResponse>& stream);

absl::Status SendBackup(const Ledger& ledger, const Hosting& hosting, const std::string& token,
                        grpc::ServerWriter<v1::BackupResponse>& stream);

absl::StatusOr<v1::ImportResponse> ReceiveImport(const Ledger& ledger, const std::string& token,
                                                 grpc::ServerReader<v1::ImportRequest>& stream);

}  // namespace muster::server
