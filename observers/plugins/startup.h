/* The plug-ins of a tracked process. */
#ifndef CLT_OBSERVERS_PLUGINS_STARTUP_H
#define CLT_OBSERVERS_PLUGINS_STARTUP_H

#include <stdbool.h>

/* Loads, once, those of the options. One that fails is named, and the program goes on. */
void clt_load_plugins(void);

/*
 * Holds back another thread's first call until they are loaded, so that they do not miss it. False
 * if it gave up.
 */
bool clt_await_plugins(void);

#endif
