/* One frame of a stack, in the terms of its source. */
#ifndef CLT_REPORT_SYMBOLS_FRAME_H
#define CLT_REPORT_SYMBOLS_FRAME_H

#include "core/ledger/layout.h"

/* Text that is not known is NULL. All of it is untrusted: print it with clt_print_text. */
struct clt_source_frame {
    const char *function; /* demangled */
    const char *alias;    /* the function's name in the files of cltrack 0.1, where that differs */
    const char *file;     /* as it is shown: short where it can be */
    const char *path;     /* the same file in full */
    const char *module;
    uint64_t offset;
    uint32_t line;
    uint8_t inlined;   /* 1 if its code lies inside the next frame's */
    uint8_t replaced;  /* 1 if the module's file is no longer the one that ran */
    uint16_t language; /* clt_language. Unless it is native, there is no module and no offset */
};

#endif
