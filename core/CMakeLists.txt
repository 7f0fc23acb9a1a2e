cltrack_part(core)
# See chain_dispatch.h.
set_property(SOURCE chain_dispatch.c APPEND PROPERTY COMPILE_OPTIONS -fexceptions)
