cltrack_part(registry)
# For notify.c: see core/chain_dispatch.h.
target_compile_options(cltrack_registry PRIVATE -fexceptions)
