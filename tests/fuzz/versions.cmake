target_sources(fuzz_versions PRIVATE
  "${PROJECT_SOURCE_DIR}/wrappers/objects/text.c" "${PROJECT_SOURCE_DIR}/wrappers/objects/version.c")
