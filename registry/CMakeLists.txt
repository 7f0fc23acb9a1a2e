cltrack_part(registry)
# For notify.c: see observers/chain/dispatch.h.
target_compile_options(cltrack_registry PRIVATE -fexceptions)
