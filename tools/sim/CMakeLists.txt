muster_target(muster_sim LIBRARY . PCH muster_pch
  USES muster_ledger muster_rules muster_store muster_formats muster_io CLI11::CLI11)
target_include_directories(muster_sim PUBLIC ${PROJECT_SOURCE_DIR}/tools)
muster_main(muster-sim main.cc "muster_sim;muster_allocator")
