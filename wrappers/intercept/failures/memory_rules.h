/* Rules about memory, by which the object API refuses a call and a driver's error is explained. */
#ifndef CLT_INTERCEPT_FAILURES_MEMORY_RULES_H
#define CLT_INTERCEPT_FAILURES_MEMORY_RULES_H

#include <cltrack/kinds.h>

#include "observers/line.h"

/* Room for the words of any rule. */
#define CLT_RULE_TEXT_SIZE 160

static inline bool clt_range_fits(size_t origin, size_t bytes, size_t total)
{
    return origin < total && bytes <= total - origin;
}

/* Words for a range that does not fit an object of `total` bytes. */
void clt_describe_overrun(struct clt_line *words, size_t origin, size_t bytes, clt_kind kind,
                          size_t total);

/* These return the error of the first rule that is broken, after words for it, or CL_SUCCESS. */
cl_int clt_judge_host_pointer(struct clt_line *words, cl_mem_flags flags, const void *host);
/* The parent is of `kind`, and has `total` bytes. An `alignment` of 0 is not known. */
cl_int clt_judge_sub_buffer(struct clt_line *words, cl_buffer_region region, clt_kind kind,
                            size_t total, size_t alignment);

#endif
