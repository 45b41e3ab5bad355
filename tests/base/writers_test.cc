// The JSON and CSV that both the server and the command line write.
#include <gtest/gtest.h>

#include "json/json.h"
#include "text/csv.h"

namespace muster {
namespace {

TEST(JsonText, EscapesWhatATerminalWouldObey) {
  EXPECT_EQ(JsonText("a\n\t\x1B\x7F\u009B\u202E\"é"), R"("a\n\u0009\u001b\u007f\u009b\u202e\"é")");
}

TEST(JsonText, LeavesALetterAfterABackslashAlone) {
  EXPECT_EQ(JsonText("C:\\temp\\\t"), R"("C:\\temp\\\u0009")");
}

TEST(JsonText, ReplacesBytesThatAreNotUtf8) { EXPECT_EQ(JsonText("caf\xE9"), "\"caf\uFFFD\""); }

TEST(CsvField, QuotesOnlyWhatNeedsItAndGuardsFormulas) {
  EXPECT_EQ(CsvField(""), "");
  EXPECT_EQ(CsvField("Crom's Horde"), "Crom's Horde");
  EXPECT_EQ(CsvField("12\" gun; red"), R"("12"" gun; red")");
  EXPECT_EQ(CsvField("a\nb"), "\"a\nb\"");
  EXPECT_EQ(CsvField(" =SUM(A1,B1)"), "\"' =SUM(A1,B1)\"");
}

}  // namespace
}  // namespace muster
