# The registry on its own, fed made-up handles as the wrappers would feed it real ones.
file(GLOB sources CONFIGURE_DEPENDS *.c)
cltrack_test(registry OPTIMIZED
  SOURCES ${sources} "$<FILTER:$<TARGET_OBJECTS:cltrack_core>,EXCLUDE,/channel/channel>"
  LIBRARIES cltrack_registry cltrack_observers cltrack_model DEPENDS cltrack_core)
