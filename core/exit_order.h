/* Running code after all of the program's exit code. */
#ifndef CLT_CORE_EXIT_ORDER_H
#define CLT_CORE_EXIT_ORDER_H

#include <stdbool.h>

/*
 * A handler that an ELF destructor registers runs after nearly all others. But one that a library's
 * constructor gave to on_exit is older than the one that runs ELF destructors, and so runs later.
 *
 * From an exit handler, this has `last` called after those too, as exit() flushes the streams. It
 * allocates nothing. False if it cannot, and then `last` is not called.
 */
bool clt_exit_defer(void (*last)(void));

#endif
