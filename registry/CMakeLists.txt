cltrack_part(registry "${CLTRACK_GENERATED}/registry/checks/arm.c")
# For notify.c: see observers/chain/dispatch.h.
target_compile_options(cltrack_registry PRIVATE -fexceptions)
