/*
 * Where the tracker's text goes in place of descriptor 2, which a program may have closed, and
 * which its next file then takes. Nothing here allocates or takes a lock.
 */
#ifndef CLT_CORE_STANDARD_ERROR_H
#define CLT_CORE_STANDARD_ERROR_H

struct clt_standard_error {
    int descriptor; /* or -1 */
    enum {
        CLT_ERRORS_BORROWED, /* the descriptor is the program's */
        CLT_ERRORS_REOPENED,
        CLT_ERRORS_LAST_RESORT,
    } kind;
};

/*
 * Descriptor 2 if that is standard error; or else the one that the process started with, if it can
 * be found again; or else the file /tmp/cltrack.PID.log.
 */
struct clt_standard_error clt_standard_error_open(void);

/* The first time that the file has taken any text, tells the terminal so. */
void clt_standard_error_close(struct clt_standard_error errors);

#endif
