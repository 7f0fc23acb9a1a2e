/* Finding the real loader. Asked for it by name, the dynamic linker would give this library. */
#ifndef CLT_INTERCEPT_ATTACH_LOADER_H
#define CLT_INTERCEPT_ATTACH_LOADER_H

/* The loader that the program would have got without us, from dlopen, or NULL. */
void *clt_loader_open(void);

/* The real loader that the program itself has loaded, for dlclose; or NULL. */
void *clt_loader_open_programs(void);

/* The audit module turns a dlopen of this into one of the loader that the program named by path. */
#define CLT_AUDITED_LOADER "/dev/null/cltrack-audited-loader"

/*
 * It leaves alone a path that starts with this and a slash. It cannot always tell our own dlopen
 * by the caller, since a sanitizer makes that call on our behalf.
 */
#define CLT_UNAUDITED_ROOT "/."

#endif
