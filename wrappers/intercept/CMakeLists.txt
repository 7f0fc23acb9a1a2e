set(generated wrappers.c symbols.c tables.c failures/traits.c)
list(TRANSFORM generated PREPEND "${CLTRACK_GENERATED}/wrappers/intercept/")
cltrack_part(intercept ${generated})
# Tracking variables for the debugger through a thousand thunks doubles the time to compile them.
set_source_files_properties(${generated} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:RelWithDebInfo>:-g1>)

set_source_files_properties(calls/callbacks.c PROPERTIES COMPILE_OPTIONS -fexceptions)
