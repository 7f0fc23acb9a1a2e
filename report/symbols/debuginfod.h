/* Debug files from the servers in DEBUGINFOD_URLS. None is asked until that is turned on. */
#ifndef CLT_REPORT_SYMBOLS_DEBUGINFOD_H
#define CLT_REPORT_SYMBOLS_DEBUGINFOD_H

#include <stddef.h>
#include <stdint.h>

/* Returns why no server can be asked, or NULL. */
const char *clt_debuginfod_enable(void);

/* A descriptor of the file, or -1. With a descriptor, `*path` is to free. */
int clt_debuginfod_open(const uint8_t *build_id, size_t length, char **path);

#endif
