// musterd: the server, and the offline check of an archive.
#include <CLI/CLI.hpp>
#include <exception>
#include <iostream>

#include "muster/refusal.h"
#include "server/commands.h"

namespace {

constexpr int kFailed = 1;
constexpr int kBadUsage = 2;

int Report(const absl::Status& status) {
  if (status.ok()) return 0;
  const muster::v1::Refusal refusal = muster::DetailOf(status);
  std::cerr << "musterd: " << refusal.sentence() << "\n";
  if (!refusal.hint().empty()) std::cerr << "Try: " << refusal.hint() << "\n";
  return refusal.reason() == "BAD_ADDRESS" ? kBadUsage : kFailed;
}

int Run(int argc, char** argv) {
  CLI::App app("The Muster server, which keeps the ledgers of wargame campaigns.", "musterd");
  app.set_version_flag("--version", "musterd " MUSTER_VERSION);

  muster::server::ServeFlags flags;
  app.add_option("--data", flags.data, "The folder for its store and the owner's token")
      ->type_name("DIR");
  app.add_option("--listen", flags.listen, "Where to serve gRPC; port 0 picks a free one")
      ->type_name("HOST:PORT")
      ->capture_default_str();
  app.add_option("--web", flags.web, "Where to serve browsers, Connect and gRPC-Web; or `off`")
      ->type_name("HOST:PORT")
      ->capture_default_str();
  CLI::Option* certificate =
      app.add_option("--tls-cert", flags.tls_certificate, "Serve TLS with this PEM certificate");
  CLI::Option* key = app.add_option("--tls-key", flags.tls_key, "The certificate's private key");
  certificate->check(CLI::ExistingFile)->needs(key);
  key->check(CLI::ExistingFile)->needs(certificate);

  std::string archive;
  CLI::App* verify =
      app.add_subcommand("verify", "Check an archive offline: its chain, books, dice and replay");
  verify->add_option("ARCHIVE", archive, "A file from `muster export --format archive`")
      ->required();

  try {
    app.parse(argc, argv);
    if (!verify->parsed() && flags.data.empty()) throw CLI::RequiredError("--data");
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kBadUsage;
  }
  return Report(verify->parsed() ? muster::server::VerifyArchive(archive, std::cout)
                                 : muster::server::Serve(
                                       flags, muster::server::gateway::BuiltInFiles(), std::cout));
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return Run(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "musterd: " << error.what() << "\n";
    return kFailed;
  }
}
