/* The memory that a process shares with the recorder of `cltrack --trace`. */
#ifndef CLT_OBSERVERS_PLUGINS_RECORDER_MEMORY_H
#define CLT_OBSERVERS_PLUGINS_RECORDER_MEMORY_H

#include <cltrack/base.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Whether the environment named a recorder when the library was loaded. */
bool clt_recorder_is_named(void);

/*
 * Maps `size` bytes of zeroes, and sends them to the recorder with the number of their `format`.
 * It waits for no answer, and leaves no descriptor open. NULL with a message. It is exported for
 * cltrack's own trace provider, and may change in any version.
 */
CLT_API void *clt_private_share_with_recorder(size_t size, uint32_t format);

#endif
