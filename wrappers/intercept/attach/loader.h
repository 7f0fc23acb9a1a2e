/* Finding the real loader. Asked for it by name, the dynamic linker would give this library. */
#ifndef CLT_INTERCEPT_ATTACH_LOADER_H
#define CLT_INTERCEPT_ATTACH_LOADER_H

/* The loader that the program would have got without us, from dlopen, or NULL. */
void *clt_loader_open(void);

/* The real loader that the program itself has loaded, for dlclose; or NULL. */
void *clt_loader_open_programs(void);

enum clt_link_order {
    CLT_LINKED_FIRST,    /* calls to the loader's symbols come to ours */
    CLT_LINKED_AS_GUEST, /* other parts of the process are linked to the real loader, or open it */
    CLT_LINKED_TOO_LATE, /* the program is linked to both, and its own calls go to the loader */
};

/* `real` is the clGetPlatformIDs of the loader from clt_loader_open. */
enum clt_link_order clt_loader_link_order(const void *real);

/* The audit module turns a dlopen of this into one of the loader that the program named by path. */
#define CLT_AUDITED_LOADER "/dev/null/cltrack-audited-loader"

/*
 * It leaves alone a path that starts with this and a slash. It cannot always tell our own dlopen
 * by the caller, since a sanitizer makes that call on our behalf.
 */
#define CLT_UNAUDITED_ROOT "/."

#endif
