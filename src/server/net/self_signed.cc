#include "server/net/self_signed.h"

#include <openssl/x509v3.h>

#include <algorithm>
#include <ctime>
#include <vector>

#include "absl/strings/str_join.h"
#include "base/big_endian.h"
#include "base/status.h"
#include "crypto/crypto.h"
#include "crypto/pem.h"
#include "io/atomic_file.h"
#include "io/files.h"
#include "muster/refusal.h"

namespace muster::server {
namespace {

// Apple's devices refuse a certificate that lasts more than 825 days.
constexpr int kValidDays = 820;
constexpr int kRenewDays = 90;
constexpr int kSecondsADay = 24 * 60 * 60;

absl::Status CannotSign() { return Refuse("BAD_TLS", "OpenSSL could not make a certificate"); }

// `write` is given a BIO, and returns 1 as OpenSSL does.
absl::StatusOr<std::string> PemFrom(const auto& write) {
  const std::unique_ptr<BIO, decltype(&BIO_free)> sink(BIO_new(BIO_s_mem()), BIO_free);
  if (write(sink.get()) != 1) return CannotSign();
  char* text = nullptr;
  const auto size = BIO_get_mem_data(sink.get(), &text);
  return std::string(text, size);
}

absl::StatusOr<std::string> NewKey() {
  const std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)> key(EVP_EC_gen("P-256"), EVP_PKEY_free);
  return PemFrom([&](BIO* sink) {
    return PEM_write_bio_PrivateKey(sink, key.get(), nullptr, nullptr, 0, nullptr, nullptr);
  });
}

bool IsIpAddress(const std::string& host) {
  return std::unique_ptr<ASN1_STRING, decltype(&ASN1_STRING_free)>(a2i_IPADDRESS(host.c_str()),
                                                                   ASN1_STRING_free) != nullptr;
}

bool AddExtension(X509* certificate, int kind, const std::string& value) {
  const std::unique_ptr<X509_EXTENSION, decltype(&X509_EXTENSION_free)> extension(
      X509V3_EXT_conf_nid(nullptr, nullptr, kind, value.c_str()), X509_EXTENSION_free);
  return extension != nullptr && X509_add_ext(certificate, extension.get(), -1) == 1;
}

absl::StatusOr<std::string> NewCertificate(const std::string& key_pem,
                                           const std::set<std::string>& hosts) {
  const auto key = ReadPem(key_pem, PEM_read_bio_PrivateKey, EVP_PKEY_free);
  if (key == nullptr) return Invalid("BAD_TLS", "the server's own TLS key is not in PEM form");
  const std::unique_ptr<X509, decltype(&X509_free)> owner(X509_new(), X509_free);
  X509* certificate = owner.get();
  X509_set_version(certificate, X509_VERSION_3);
  // Firefox refuses two certificates that share an issuer and a number.
  ASN1_INTEGER_set_int64(X509_get_serialNumber(certificate),
                         FromBigEndian('\1' + RandomBytes(kNumberBytes - 1)).value_or(1));
  X509_time_adj_ex(X509_getm_notBefore(certificate), -1, 0, nullptr);
  X509_time_adj_ex(X509_getm_notAfter(certificate), kValidDays, 0, nullptr);
  X509_NAME* name = X509_get_subject_name(certificate);
  X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC,
                             reinterpret_cast<const unsigned char*>("Muster"), -1, -1, 0);
  X509_set_issuer_name(certificate, name);
  X509_set_pubkey(certificate, key.get());
  const std::string names =
      absl::StrJoin(hosts, ",", [](std::string* list, const std::string& host) {
        absl::StrAppend(list, IsIpAddress(host) ? "IP:" : "DNS:", host);
      });
  if (!AddExtension(certificate, NID_basic_constraints, "critical,CA:FALSE") ||
      !AddExtension(certificate, NID_key_usage, "critical,digitalSignature") ||
      !AddExtension(certificate, NID_ext_key_usage, "serverAuth") ||
      !AddExtension(certificate, NID_subject_alt_name, names) ||
      X509_sign(certificate, key.get(), EVP_sha256()) == 0) {
    return CannotSign();
  }
  return PemFrom([&](BIO* sink) { return PEM_write_bio_X509(sink, certificate); });
}

bool StillServes(const TlsIdentity& identity, const std::set<std::string>& hosts) {
  if (!CheckIdentity(identity).ok()) return false;
  const auto certificate = ReadPem(identity.certificate, PEM_read_bio_X509, X509_free);
  const auto is_named = [&](const std::string& host) {
    return (IsIpAddress(host)
                ? X509_check_ip_asc(certificate.get(), host.c_str(), 0)
                : X509_check_host(certificate.get(), host.c_str(), 0, 0, nullptr)) == 1;
  };
  time_t soon = std::time(nullptr) + time_t{kRenewDays} * kSecondsADay;
  return X509_cmp_time(X509_get0_notAfter(certificate.get()), &soon) > 0 &&
         std::ranges::all_of(hosts, is_named);
}

}  // namespace

absl::StatusOr<TlsIdentity> SelfSignedIdentity(const std::filesystem::path& folder,
                                               const std::set<std::string>& hosts) {
  const std::filesystem::path key_file = folder / "key.pem";
  const std::filesystem::path certificate_file = folder / "certificate.pem";
  RETURN_IF_ERROR(MakePrivateFolder(folder));
  if (std::error_code unknown; !std::filesystem::exists(key_file, unknown) && !unknown) {
    ASSIGN_OR_RETURN(const std::string key, NewKey());
    RETURN_IF_ERROR(WritePrivateFile(key_file, key));
  }
  TlsIdentity identity{.certificate = ReadFile(certificate_file, kPemBytes).value_or("")};
  ASSIGN_OR_RETURN(identity.key, ReadFile(key_file, kPemBytes));
  if (StillServes(identity, hosts)) return identity;
  ASSIGN_OR_RETURN(identity.certificate, NewCertificate(identity.key, hosts));
  RETURN_IF_ERROR(WritePrivateFile(certificate_file, identity.certificate));
  return identity;
}

}  // namespace muster::server
