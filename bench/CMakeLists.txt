# What scripts/bench runs: a do-nothing driver, two layers to compare with, and the workloads.

find_library(CLTRACK_OPENCL_LIBRARY OpenCL REQUIRED)
add_custom_target(bench)
add_dependencies(bench cltrack cltrack_command)

function(bench_module name)
  add_library(bench_${name} MODULE ${ARGN})
  target_link_libraries(bench_${name} PRIVATE cltrack_internal Threads::Threads)
  add_dependencies(bench bench_${name})
endfunction()

bench_module(null_driver contenders/null_driver.c contenders/null_objects.c)
bench_module(empty_layer contenders/layer.c contenders/empty_layer.c)
bench_module(mutex_layer contenders/layer.c contenders/mutex_layer.c)

add_library(bench_harness STATIC handover.c harness.c scene.c)
target_include_directories(bench_harness PUBLIC .)
target_link_libraries(bench_harness PUBLIC cltrack_internal Threads::Threads ${CMAKE_DL_LIBS})

function(bench_program name source)
  add_executable(bench_${name} ${source})
  target_link_libraries(bench_${name} PRIVATE bench_harness ${ARGN})
  add_dependencies(bench bench_${name})
endfunction()

file(GLOB workloads CONFIGURE_DEPENDS workloads/*.c)
foreach(source ${workloads})
  get_filename_component(name "${source}" NAME_WE)
  bench_program(${name} "${source}" cltrack)
endforeach()

# Unmodified programs, for the other contenders and the other ways in.
bench_program(calls_plain workloads/calls.c ${CLTRACK_OPENCL_LIBRARY})
bench_program(calls_jemalloc workloads/calls.c ${CLTRACK_OPENCL_LIBRARY} cltrack_heap)
bench_module(calls_plugin workloads/calls.c)
target_link_libraries(bench_calls_plugin PRIVATE bench_harness ${CLTRACK_OPENCL_LIBRARY})
bench_program(calls_hosted plugin_host.c)

bench_program(heap heap.c cltrack)

# What the Python and Java programs of the runtimes suite call.
bench_module(runtime_loop runtimes/loop.c)
target_link_libraries(bench_runtime_loop PRIVATE bench_harness ${CLTRACK_OPENCL_LIBRARY})

# Every suite runs, on tiny sizes. No time is asserted.
add_test(NAME bench COMMAND "${PROJECT_SOURCE_DIR}/scripts/bench" --quick
  --build "${PROJECT_BINARY_DIR}" --json quick.json --chart quick.svg)
set_tests_properties(bench PROPERTIES LABELS "drivers;slow" TIMEOUT 600)
