muster_target(muster_rules LIBRARY . USES muster_base)
