# libcltrack.a. It has one member, so that a program gets every constructor with any function, and
# so that all but the public symbols can be local.

# forward.c has a jump for these. A sanitizer's sections do not survive the joining.
if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|aarch64)$" OR CLTRACK_SANITIZE)
  return()
endif()

set(folder "${CLTRACK_GENERATED}/static")
set(scripts "${CMAKE_CURRENT_LIST_DIR}/static")
add_custom_command(OUTPUT "${folder}/symbols.inc" VERBATIM
  BYPRODUCTS "${folder}/renamed.txt" "${folder}/kept.txt"
  COMMAND "${CMAKE_COMMAND}" "-DNM=${CMAKE_NM}" "-DLIBRARY=$<TARGET_FILE:cltrack>"
          "-DFOLDER=${folder}" -P "${scripts}/symbols.cmake"
  DEPENDS cltrack "${scripts}/symbols.cmake")

add_library(cltrack_forward OBJECT EXCLUDE_FROM_ALL
  wrappers/intercept/attach/static/forward.c "${folder}/symbols.inc")
target_link_libraries(cltrack_forward PRIVATE cltrack_internal)
# The linker joins machine code, and a compiler's intermediate form would not do.
foreach(part ${library_parts} forward)
  target_compile_options(cltrack_${part} PRIVATE -fno-lto)
endforeach()

set(objects ${library_objects} $<TARGET_OBJECTS:cltrack_forward>)
add_custom_command(OUTPUT "${folder}/cltrack.o" VERBATIM COMMAND_EXPAND_LISTS
  COMMAND "${CMAKE_LINKER}" -r -T "${scripts}/join.ld" -o "${folder}/joined.o" ${objects}
  # Two steps, since GNU's and LLVM's objcopy differ in which they do first.
  COMMAND "${CMAKE_OBJCOPY}" "--redefine-syms=${folder}/renamed.txt" "${folder}/joined.o"
  COMMAND "${CMAKE_OBJCOPY}" "--keep-global-symbols=${folder}/kept.txt" "${folder}/joined.o"
          "${folder}/cltrack.o"
  DEPENDS ${objects} "${scripts}/join.ld"
  COMMENT "Joining the objects of the static library")

add_library(cltrack_static STATIC "${folder}/cltrack.o")
add_library(cltrack::static ALIAS cltrack_static)
add_dependencies(cltrack_static cltrack_forward)
target_link_libraries(cltrack_static INTERFACE cltrack_api -pthread ${CMAKE_DL_LIBS})
set_target_properties(cltrack_static PROPERTIES OUTPUT_NAME cltrack EXPORT_NAME static
  LINKER_LANGUAGE C ARCHIVE_OUTPUT_DIRECTORY "${CLTRACK_BUILD_LIBDIR}")
