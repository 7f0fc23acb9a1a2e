/* The OpenCL objects that every workload starts with. */
#ifndef BENCH_SCENE_H
#define BENCH_SCENE_H

#include "harness.h"

/* The shared objects, on the first device of the first platform. */
void scene_open(struct bench_thread *shared);
void scene_close(const struct bench_thread *shared);

/* One thread's objects. */
void scene_join(struct bench_thread *thread);
void scene_leave(const struct bench_thread *thread);

/* Prints the "ready" line, with tabs between the pid, the loader, the device and its driver. */
void scene_announce(const struct bench_thread *shared);

#endif
