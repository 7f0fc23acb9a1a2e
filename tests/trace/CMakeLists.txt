# Replay of made-up events and of a stored trace, and whole recordings. Each is there if its part is
# built.

cltrack_test(decoding SOURCES events.c
  LIBRARIES cltrack_decoding cltrack_observers cltrack_report cltrack_core cltrack_model)
target_compile_options(test_decoding PRIVATE -O0)

if(TARGET cltrack_replay)
  file(COPY version-1 DESTINATION "${CMAKE_CURRENT_BINARY_DIR}")
  cltrack_test(replay SOURCES stored.c traces.c LIBRARIES test_support DEPENDS program_observed)
endif()
if(TARGET cltrack_replay AND TARGET cltrack_record)
  cltrack_test(recording SOURCES recording.c sessions.c traces.c
    LIBRARIES test_support DEPENDS program_observed test_programs LABELS drivers)
  # Root has one session daemon, so two of these at once would each see the other's sessions.
  set_tests_properties(recording PROPERTIES ENVIRONMENT CRITERION_JOBS=1)
endif()
