/* The terminal as a full screen that takes single keys, and is always put back as it was. */
#ifndef CLT_CLI_COMMANDS_SCREEN_H
#define CLT_CLI_COMMANDS_SCREEN_H

#include <stdbool.h>
#include <stddef.h>

/* Whether standard output is a terminal that can do it. */
bool clt_screen_is_possible(void);

void clt_screen_enter(void);
void clt_screen_leave(void);

size_t clt_screen_rows(void);

/* Replaces the screen with these lines, cut at its right edge. */
void clt_screen_show(const char *lines);

/* Returns a key, or 0 at `deadline` or on a signal. One to end or stop takes effect in here. */
int clt_screen_wait(double deadline);

#endif
