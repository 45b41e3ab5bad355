# Writes OUTPUT, a C++ file whose gateway::BuiltInFiles() gives every file under FOLDER.
file(GLOB_RECURSE paths RELATIVE ${FOLDER} ${FOLDER}/*)
list(FILTER paths EXCLUDE REGEX "\\.map$")
set(rows "")
foreach(path IN LISTS paths)
  file(READ ${FOLDER}/${path} hex HEX)
  string(LENGTH "${hex}" digits)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND rows "      {\"/${path}\", {\"${escaped}\", ${digits} / 2}},\n")
endforeach()

file(WRITE ${OUTPUT}.new "#include <vector>

#include \"server/gateway/static_files.h\"

std::span<const muster::server::gateway::StaticFile> muster::server::gateway::BuiltInFiles() {
  static const std::vector<StaticFile> files = {
${rows}  };
  return files;
}
")
file(COPY_FILE ${OUTPUT}.new ${OUTPUT} ONLY_IF_DIFFERENT)
