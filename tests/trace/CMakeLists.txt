# Replay of made-up events and of a stored trace, and whole recordings. Each is there if its part is
# built.

cltrack_test(decoding SOURCES events.c
  LIBRARIES cltrack_decoding cltrack_observers cltrack_report cltrack_core cltrack_model)

if(TARGET cltrack_replay)
  file(COPY version-1 DESTINATION "${CMAKE_CURRENT_BINARY_DIR}")
  cltrack_test(replay SOURCES stored.c traces.c LIBRARIES test_support DEPENDS program_observed)
endif()
if(TARGET cltrack_record)
  cltrack_test_program(traced SOURCES programs/traced.c)
  cltrack_test(recording SOURCES recording.c recorder.c unharmed.c traces.c
    LIBRARIES test_support DEPENDS program_observed program_traced test_programs LABELS drivers)
  cltrack_test(lanes OPTIMIZED SOURCES lanes.c "${PROJECT_SOURCE_DIR}/trace/record/lanes.c"
    "${PROJECT_SOURCE_DIR}/trace/provider/to_recorder.c" LIBRARIES cltrack_events)
endif()
if(TARGET cltrack_record AND TARGET cltrack_lttng)
  cltrack_test(lttng SOURCES lttng.c traces.c
    LIBRARIES test_support DEPENDS program_observed cltrack_lttng LABELS slow)
endif()
