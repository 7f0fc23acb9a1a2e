cltrack_part(registry "${CLTRACK_GENERATED}/registry/checks/arm.c")
file(GLOB nested CONFIGURE_DEPENDS commands/*/*.c)
target_sources(cltrack_registry PRIVATE ${nested})
# For notify.c: see observers/chain/dispatch.h.
target_compile_options(cltrack_registry PRIVATE -fexceptions)
