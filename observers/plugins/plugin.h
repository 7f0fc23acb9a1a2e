/* Loading observer plug-ins. */
#ifndef CLT_OBSERVERS_PLUGINS_PLUGIN_H
#define CLT_OBSERVERS_PLUGINS_PLUGIN_H

#include <stdbool.h>

/* Loads the file at `path` and runs its clt_plugin_init. A failure is named on standard error. */
bool clt_plugin_load(const char *path);

/*
 * As dlopen with RTLD_NOW | RTLD_LOCAL, but the file also sees the symbols of the loaded library
 * `provider`, and no other code does. Returns NULL with the reason in dlerror().
 */
void *clt_dlopen_beside(const char *path, const char *provider);

#endif
