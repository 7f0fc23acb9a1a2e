cltrack_part(observers
  "${CLTRACK_GENERATED}/observers/typed.c" "${CLTRACK_GENERATED}/observers/signatures.c")
# See observers/chain/dispatch.h.
target_compile_options(cltrack_observers PRIVATE -fexceptions)
