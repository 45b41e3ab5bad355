# Includes point one way: server -> ledger -> include/muster <- rules, store, formats.

muster_pch(muster_pch common.h)
muster_pch(muster_grpc_pch grpc.h gRPC::grpc++)
include_directories(. ${PROJECT_SOURCE_DIR}/include)

# The leaves, which both the server and the command line use. They depend only on each other.
muster_target(muster_refusal LIBRARY refusal PCH muster_pch
  USES muster_proto absl::statusor absl::strings)
target_include_directories(muster_refusal PUBLIC ${PROJECT_SOURCE_DIR}/include .)
muster_target(muster_text LIBRARY text PCH muster_pch USES muster_refusal
  PRIVATE absl::flat_hash_map PkgConfig::utf8proc PkgConfig::icu ${MUSTER_LIBCSV})
muster_target(muster_crypto LIBRARY crypto PCH muster_pch USES absl::strings PRIVATE OpenSSL::Crypto)
muster_target(muster_io LIBRARY io PCH muster_pch USES muster_text PRIVATE absl::cleanup absl::time)
muster_target(muster_net LIBRARY net PCH muster_pch USES absl::strings PRIVATE PkgConfig::libcurl)
muster_target(muster_json LIBRARY json PCH muster_pch USES muster_text Boost::json)

muster_target(muster_base LIBRARY base PCH muster_pch
  USES muster_text muster_crypto absl::time absl::synchronization absl::flat_hash_map
       absl::flat_hash_set absl::str_format Boost::headers
  PRIVATE PkgConfig::tomlplusplus)

muster_target(muster_ledger LIBRARY ledger PCH muster_pch USES muster_base
  PRIVATE muster_net absl::cleanup absl::inlined_vector PkgConfig::exiv2 ZLIB::ZLIB OpenSSL::Crypto
          Boost::headers)
muster_target(muster_store LIBRARY store PCH muster_pch USES muster_base
  PRIVATE muster_io RocksDB::rocksdb-shared PkgConfig::liblz4 PkgConfig::libpq Boost::headers)
muster_target(muster_formats LIBRARY formats PCH muster_pch USES muster_base
  PRIVATE muster_json PkgConfig::pugixml PkgConfig::libzip PkgConfig::libre2 PkgConfig::tomlplusplus
          PkgConfig::libical ${MUSTER_LIBCSV})
muster_embed(muster_formats ${CMAKE_CURRENT_SOURCE_DIR}/formats/rosters/vocabulary.toml vocabulary)
muster_embed(muster_formats ${CMAKE_CURRENT_SOURCE_DIR}/formats/maps/terrain_words.toml terrain_words)
add_subdirectory(rules)

muster_target(muster_server LIBRARY server PCH muster_grpc_pch
  USES muster_ledger muster_rules muster_store muster_formats muster_io muster_grpc
       gRPC::grpc++_reflection spdlog::spdlog CLI11::CLI11 OpenSSL::Crypto prometheus-cpp::core)
target_link_libraries(muster_server
  PRIVATE absl::node_hash_map muster_json muster_net Boost::headers Boost::url gRPC::grpc
          OpenSSL::SSL PkgConfig::libcurl ZLIB::ZLIB absl::cleanup)
# The files that include Asio and Beast, which are slow to compile.
set_source_files_properties(server/gateway/gateway.cc server/net/listener.cc
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
muster_main(musterd server/main.cc muster_server)
target_link_libraries(musterd PRIVATE muster_web_files muster_allocator)
target_compile_definitions(musterd PRIVATE MUSTER_VERSION="${PROJECT_VERSION}")
