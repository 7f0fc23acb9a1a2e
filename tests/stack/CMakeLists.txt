# The stack cache against the plain unwinder. The capturing code sits in a library, as in real use.

set(core_objects "$<FILTER:$<TARGET_OBJECTS:cltrack_core>,INCLUDE,[.]dir/([.]/)?(stack|runtime|alloc|pages|fork|ledger|thread|lock|log|sandbox)>")
add_library(stack_probe SHARED probe.c ${core_objects})
target_link_libraries(stack_probe PRIVATE cltrack_internal Threads::Threads ${CMAKE_DL_LIBS})

# The same, as it is built on a glibc before 2.35.
add_library(stack_probe_old SHARED probe.c "${PROJECT_SOURCE_DIR}/core/stack/elf_image.c"
  "$<FILTER:${core_objects},EXCLUDE,elf_image>")
target_compile_definitions(stack_probe_old PRIVATE CLT_WITHOUT_FIND_OBJECT)
target_link_libraries(stack_probe_old PRIVATE cltrack_internal Threads::Threads ${CMAKE_DL_LIBS})

set(flags_lean -O2 -fomit-frame-pointer)
set(flags_framed -O2 -fno-omit-frame-pointer)
set(flags_unoptimized -O0)
# One path then has unsigned return addresses, and those signed with either key.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
  list(APPEND flags_lean -mbranch-protection=none)
  list(APPEND flags_framed -mbranch-protection=standard)
  list(APPEND flags_unoptimized -mbranch-protection=pac-ret+b-key)
  target_compile_options(stack_probe_old PRIVATE -mbranch-protection=none)
endif()
foreach(style lean framed unoptimized)
  add_library(stack_hops_${style} OBJECT hops.c)
  target_compile_options(stack_hops_${style} PRIVATE ${flags_${style}} -fexceptions)
  target_compile_definitions(stack_hops_${style} PRIVATE HOPS=hops_${style})
  target_link_libraries(stack_hops_${style} PRIVATE cltrack_internal)
  list(APPEND hop_objects $<TARGET_OBJECTS:stack_hops_${style}>)
endforeach()

# Plug-ins with the same code at the same offsets, and frames of different sizes.
foreach(size 200 600)
  foreach(build_id sha1 none)
    set(plugin stack_plugin_${size}_${build_id})
    add_library(${plugin} MODULE plugin.c)
    target_compile_definitions(${plugin} PRIVATE FRAME_SIZE=${size})
    target_compile_options(${plugin} PRIVATE -O2 -fomit-frame-pointer -fno-sanitize=all)
    target_link_options(${plugin} PRIVATE -Wl,--build-id=${build_id})
    target_link_libraries(${plugin} PRIVATE cltrack_internal)
    list(APPEND plugins ${plugin})
  endforeach()
endforeach()

add_library(stack_cases OBJECT path.c detours.c random_paths.c guards.c modules.c sites.c)
target_compile_definitions(stack_cases PRIVATE PLUGIN_FOLDER="${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(stack_cases PRIVATE cltrack_internal PkgConfig::CLTRACK_CRITERION)

cltrack_test(stack SOURCES $<TARGET_OBJECTS:stack_cases> ${hop_objects}
  LIBRARIES stack_probe DEPENDS ${plugins})
cltrack_test(stack_old_glibc SOURCES $<TARGET_OBJECTS:stack_cases> ${hop_objects}
  LIBRARIES stack_probe_old DEPENDS ${plugins} LABELS slow)
# A handler here interrupts only raise, so it may allocate.
set_tests_properties(stack stack_old_glibc PROPERTIES ENVIRONMENT TSAN_OPTIONS=report_signal_unsafe=0)
