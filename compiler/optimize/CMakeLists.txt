target_sources(shadercook_compiler PRIVATE
    algebra.cpp
    usage_analysis.cpp
    branches.cpp
    composites.cpp
    debug_tracking.cpp
    joins.cpp
    loops.cpp
    memory_forwarding.cpp
    optimize.cpp
    ssa_rewriter.cpp
    simplifier.cpp
    slot_layout.cpp
    slots.cpp
    dead_code_elimination.cpp
    variable_promotion.cpp
)
