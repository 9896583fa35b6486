target_sources(shadercook_compiler PRIVATE
    constants.cpp
    fold.cpp
    fold_componentwise.cpp
    fold_geometric.cpp
    layout.cpp
    small_floats.cpp
    type_names.cpp
    type_table.cpp
)
