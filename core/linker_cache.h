/* The dynamic linker's cache of libraries, /etc/ld.so.cache. */
#ifndef CLT_CORE_LINKER_CACHE_H
#define CLT_CORE_LINKER_CACHE_H

/* Calls `open_path` on each path that it has for `name`, until that returns a library. */
void *clt_linker_cache_search(const char *name, void *(*open_path)(const char *path));

#endif
