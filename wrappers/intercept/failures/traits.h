/* What the model says about each function's failures. */
#ifndef CLT_INTERCEPT_FAILURES_TRAITS_H
#define CLT_INTERCEPT_FAILURES_TRAITS_H

#include "core/atomic.h"
#include "model/kinds.h"
#include "model/names.h"

#define CLT_PROBING_MAX 4

struct clt_failure_traits {
    int16_t probing[CLT_PROBING_MAX]; /* the errors that only answer a question, and then 0 */
    uint8_t makes;                    /* the clt_kind that it gives, or CLT_KIND_COUNT */
    bool gives_code; /* otherwise it fails by returning NULL, and its status is only ours */
    /* The handle that it releases, launches or binds, for which a signature has neither. */
    uint8_t handle_type;
    int16_t invalid;
    uint16_t handle_offset;
};

extern CLT_HIDDEN const struct clt_failure_traits clt_failure_traits[CLT_FUNCTION_COUNT];

#endif
