cltrack_part(observers)
# See core/chain_dispatch.h.
target_compile_options(cltrack_observers PRIVATE -fexceptions)
