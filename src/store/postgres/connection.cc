#include "store/postgres/connection.h"

#include <poll.h>

#include <algorithm>
#include <array>
#include <boost/endian/buffers.hpp>
#include <cerrno>
#include <optional>
#include <span>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/big_endian.h"
#include "base/status.h"
#include "muster/refusal.h"
#include "store/validation.h"

namespace muster::store::postgres {
namespace {

// A stalled server must not hold a campaign's row for long, and no setting of the database may
// let a commit be acknowledged before it is on the disks of the primary and its standby. The
// default compression of long values takes longer than the rest of a write.
constexpr char kSessionSettings[] = R"(
  SELECT set_config('lock_timeout', '3s', false),
         set_config('idle_in_transaction_session_timeout', '10s', false),
         set_config('default_transaction_isolation', 'read committed', false),
         set_config('client_min_messages', 'warning', false),
         (SELECT set_config(name, 'lz4', false) FROM pg_settings
          WHERE name = 'default_toast_compression' AND 'lz4' = ANY(enumvals)),
         set_config('synchronous_commit',
                    CASE current_setting('synchronous_commit')
                      WHEN 'remote_apply' THEN 'remote_apply' ELSE 'on' END, false))";

constexpr int kBinary = 1;

// A statement's parameters, as libpq takes them.
struct Parameters {
  explicit Parameters(std::span<const absl::string_view> values)
      : count(static_cast<int>(values.size())), formats(values.size(), kBinary) {
    for (const absl::string_view value : values) {
      data.push_back(value.empty() ? "" : value.data());  // A null pointer would be NULL.
      sizes.push_back(static_cast<int>(value.size()));
      bytes += value.size();
    }
  }

  int count;
  std::vector<int> formats;
  std::vector<const char*> data;
  std::vector<int> sizes;
  size_t bytes = 0;
};

// libpq's words on one line of ASCII, without the addresses, since callers are shown them.
std::string CauseIn(absl::string_view message) {
  constexpr absl::string_view kAfterAddress = " failed: ";
  std::vector<absl::string_view> causes;
  for (absl::string_view line : absl::StrSplit(message, '\n', absl::SkipEmpty())) {
    if (line.front() == '\t') continue;  // Advice.
    const size_t address_end = line.find(kAfterAddress);
    if (absl::StartsWith(line, "connection to server") && address_end != line.npos) {
      line.remove_prefix(address_end + kAfterAddress.size());
    }
    causes.push_back(line);
  }
  std::string cause = absl::StrJoin(causes, "; ");
  std::ranges::replace_if(cause, [](char c) { return !absl::ascii_isprint(c); }, '?');
  return cause;
}

std::string FieldOf(const PGresult* result, int field) {
  const char* text = PQresultErrorField(result, field);
  return text == nullptr ? "" : CauseIn(text);
}

// The detail is left out, because it can quote a row.
absl::Status FailureOf(const PGresult* result) {
  const std::string state = FieldOf(result, PG_DIAG_SQLSTATE);
  if (state == "53100") return DiskFull("the database's disk is full");
  const bool damaged = state == "XX001" || state == "XX002";
  return {damaged ? absl::StatusCode::kDataLoss : absl::StatusCode::kUnavailable,
          "PostgreSQL says: " + FieldOf(result, PG_DIAG_MESSAGE_PRIMARY)};
}

void AppendInt32(size_t number, std::string& out) {
  const boost::endian::big_uint32_buf_t bytes(static_cast<uint32_t>(number));
  out.append(bytes.data(), bytes.data() + sizeof bytes);
}

std::string ArrayHeader(size_t item_type, size_t items) {
  std::string header;
  // One dimension, no nulls, the type of an item, the length, and the first index.
  for (const size_t word : std::array<size_t, 5>{1, 0, item_type, items, 1})
    AppendInt32(word, header);
  return header;
}

void AppendItem(absl::string_view item, std::string& array) {
  AppendInt32(item.size(), array);
  array.append(item.data(), item.size());
}

}  // namespace

absl::Status CheckUrl(const std::string& url) {
  absl::string_view rest = url;
  const bool schemed =
      absl::ConsumePrefix(&rest, "postgresql://") || absl::ConsumePrefix(&rest, "postgres://");
  // After a stray @, / or ? libpq would take part of a password for a name, and quote it.
  const size_t at = rest.rfind('@');
  const bool plain = at == rest.npos || at == rest.find_first_of("@/?");
  PQconninfoOption* options = schemed && plain ? PQconninfoParse(url.c_str(), nullptr) : nullptr;
  if (options == nullptr) {
    return Invalid("BAD_ADDRESS", "--store is not a PostgreSQL URL")
        .Try(
            "postgresql://USER@HOST:PORT/DATABASE, with %40 for @, %2F for /, %3F for ? and %25 "
            "for % within a part");
  }
  PQconninfoFree(options);
  return absl::OkStatus();
}

std::string ArrayOf(const std::vector<absl::string_view>& items) {
  constexpr size_t kByteaType = 17;
  std::string array = ArrayHeader(kByteaType, items.size());
  for (const absl::string_view item : items) AppendItem(item, array);
  return array;
}

std::string ArrayOf(const std::vector<int64_t>& numbers) {
  constexpr size_t kBigintType = 20;
  std::string array = ArrayHeader(kBigintType, numbers.size());
  for (const int64_t number : numbers) AppendItem(ToBigEndian(number), array);
  return array;
}

std::string PgRows::Bytes(int row, int column) const {
  return {PQgetvalue(result_.get(), row, column),
          static_cast<size_t>(PQgetlength(result_.get(), row, column))};
}

int64_t PgRows::Number(int row, int column) const {
  return FromBigEndian(Bytes(row, column)).value_or(0);
}

absl::StatusOr<std::unique_ptr<PgConnection>> PgConnection::Open(const std::string& url) {
  // The URL overrides what comes before it, and not what follows: a standby would give old reads.
  const std::array<const char*, 6> keys = {"connect_timeout",      "application_name", "dbname",
                                           "target_session_attrs", "client_encoding",  nullptr};
  const std::array<const char*, 6> values = {"2",          "musterd", url.c_str(),
                                             "read-write", "UTF8",    nullptr};
  std::unique_ptr<PgConnection> self(
      new PgConnection(PQconnectdbParams(keys.data(), values.data(), /*expand_dbname=*/1)));
  PGconn* raw = self->connection_.get();
  if (PQstatus(raw) != CONNECTION_OK || PQsetnonblocking(raw, 1) != 0) {
    return absl::UnavailableError("cannot connect to PostgreSQL: " + CauseIn(PQerrorMessage(raw)));
  }
  // A commit whose wait for the standby is cancelled succeeds, with only a warning to show for it.
  const auto note = [](void* warning, const PGresult* notice) {
    if (FieldOf(notice, PG_DIAG_SOURCE_FUNCTION) != "SyncRepWaitForLSN") return;
    *static_cast<std::string*>(warning) = FieldOf(notice, PG_DIAG_MESSAGE_PRIMARY);
  };
  PQsetNoticeReceiver(raw, note, &self->warning_);
  RETURN_IF_ERROR(self->Run(kSessionSettings));
  return self;
}

absl::StatusOr<PgRows> PgConnection::Query(const char* sql,
                                           std::initializer_list<absl::string_view> values) {
  const Parameters bound(values);
  bytes_sent_ += bound.bytes;
  return Receive(PQsendQueryParams(connection_.get(), sql, bound.count, nullptr, bound.data.data(),
                                   bound.sizes.data(), bound.formats.data(), kBinary));
}

absl::StatusOr<PgRows> PgConnection::QueryPrepared(
    const char* name, const char* sql, std::initializer_list<absl::string_view> values) {
  if (!prepared_.contains(name)) {
    RETURN_IF_ERROR(Receive(PQsendPrepare(connection_.get(), name, sql, 0, nullptr)).status());
    prepared_.insert(name);
  }
  const Parameters bound(values);
  bytes_sent_ += bound.bytes;
  return Receive(PQsendQueryPrepared(connection_.get(), name, bound.count, bound.data.data(),
                                     bound.sizes.data(), bound.formats.data(), kBinary));
}

absl::StatusOr<PgRows> PgConnection::Receive(int sent) {
  PGconn* raw = connection_.get();
  warning_.clear();
  if (sent == 0) return MarkBroken(PQerrorMessage(raw));
  absl::StatusOr<PgRows> outcome;
  while (true) {
    RETURN_IF_ERROR(AwaitResult());
    PGresult* result = PQgetResult(raw);
    if (result == nullptr) break;
    PgRows rows(result);
    const ExecStatusType status = PQresultStatus(result);
    if (status == PGRES_COMMAND_OK || status == PGRES_TUPLES_OK) {
      outcome = std::move(rows);
    } else {
      outcome = FailureOf(result);
    }
  }
  if (PQstatus(raw) != CONNECTION_OK) return MarkBroken(PQerrorMessage(raw));
  if (!warning_.empty()) return absl::UnavailableError("PostgreSQL says: " + warning_);
  return outcome;
}

// Sends and receives until a result can be taken without waiting.
absl::Status PgConnection::AwaitResult() {
  constexpr size_t kBytesAMillisecond = 4000;  // A large write takes longer to make durable.
  const int wait = static_cast<int>(kReplyTimeout.count() + bytes_sent_ / kBytesAMillisecond);
  PGconn* raw = connection_.get();
  while (true) {
    const int unsent = PQflush(raw);
    if (unsent < 0) return MarkBroken(PQerrorMessage(raw));
    if (unsent == 0 && PQisBusy(raw) == 0) return absl::OkStatus();
    pollfd socket{.fd = PQsocket(raw), .events = POLLIN};
    if (unsent > 0) socket.events |= POLLOUT;
    const int ready = poll(&socket, 1, wait);
    if (ready == 0) return MarkBroken("no answer came in time, from it or its synchronous standby");
    if (ready < 0 && errno != EINTR) return MarkBroken("its socket cannot be read");
    if (PQconsumeInput(raw) == 0) return MarkBroken(PQerrorMessage(raw));
  }
}

absl::Status PgConnection::MarkBroken(absl::string_view cause) {
  broken_ = true;
  return absl::UnavailableError("lost the connection to PostgreSQL: " + CauseIn(cause));
}

bool PgConnection::Reset() {
  bytes_sent_ = 0;
  if (broken_) return false;
  return PQtransactionStatus(connection_.get()) == PQTRANS_IDLE || Run("ROLLBACK").ok();
}

// PostgreSQL sends nothing unasked but the notice that it is closing the connection and, rarely, a
// changed setting. So a readable socket counts as closed.
bool PgConnection::IsAlive() const {
  pollfd socket{.fd = PQsocket(connection_.get()), .events = POLLIN};
  return poll(&socket, 1, 0) == 0;
}

}  // namespace muster::store::postgres
