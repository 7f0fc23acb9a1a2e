cltrack_part(core)

# For programs that need the options and nothing else of it.
add_library(cltrack_options INTERFACE)
target_sources(cltrack_options INTERFACE
  "$<FILTER:$<TARGET_OBJECTS:cltrack_core>,INCLUDE,[.]dir/([.]/)?(options/|log[.])>")
