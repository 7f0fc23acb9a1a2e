add_executable(tiled_pipeline tiled_pipeline.c)
target_link_libraries(tiled_pipeline PRIVATE cltrack::cltrack)
cltrack_add_test(NAME tiled_pipeline OPTIONS --strict COMMAND tiled_pipeline)
