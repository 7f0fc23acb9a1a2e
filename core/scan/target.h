/* What the scan at exit is asked, and how it can end. */
#ifndef CLT_CORE_SCAN_TARGET_H
#define CLT_CORE_SCAN_TARGET_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Addresses, any one of which stands for an object. Targets may overlap. */
struct clt_target {
    uintptr_t start;
    size_t size;
    uint64_t id;     /* the caller's */
    bool is_opaque;  /* its memory is a driver's, and no pointer into it is followed */
    bool is_sought;  /* the scan ends once it has reached all of these */
    bool is_reached; /* the answer, for one that is sought */
};

/* It is the exit status of the process that scans. */
enum clt_scan_result {
    CLT_SCAN_DONE,
    CLT_SCAN_FOREIGN_HEAP, /* the program's pointers are where the scan cannot follow them */
    CLT_SCAN_GAVE_UP,
};

#endif
