/*
 * Brackets reads of the dynamic linker's link maps and file names. The linker orders them with a
 * lock that ThreadSanitizer cannot see, so in a program built with it they would look like races.
 */
#ifndef CLT_CORE_LINKER_DATA_H
#define CLT_CORE_LINKER_DATA_H

void AnnotateIgnoreReadsBegin(const char *file, int line) __attribute__((weak));
void AnnotateIgnoreReadsEnd(const char *file, int line) __attribute__((weak));

static inline void clt_linker_data_begin(void)
{
    if (AnnotateIgnoreReadsBegin)
        AnnotateIgnoreReadsBegin(__FILE__, __LINE__);
}

static inline void clt_linker_data_end(void)
{
    if (AnnotateIgnoreReadsEnd)
        AnnotateIgnoreReadsEnd(__FILE__, __LINE__);
}

#endif
