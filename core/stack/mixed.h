/* Sites that have a runtime's frames among their native ones. */
#ifndef CLT_CORE_STACK_MIXED_H
#define CLT_CORE_STACK_MIXED_H

#include "core/stack/runtimes.h"
#include "core/stack/unwind_libgcc.h"

/* One thread's working memory, and the mixed sites that it has met. It starts as zeroes. */
struct clt_mixer {
    struct clt_runtime_frames runtime;
    struct clt_memo sites;
    unsigned places[CLT_STACK_DEPTH_MAX];
    struct clt_ledger_frame mixed[CLT_SITE_DEPTH_MAX];
};

/* The site made of `native` and the frames in `mixer->runtime`, or 0 if the thread has not met it.
 */
clt_ref clt_mixer_find(const struct clt_mixer *mixer, clt_ref native);

/* Makes that site. `frames` is the stack of `native`, walked just now. 0 without memory. */
clt_ref clt_mixer_add(struct clt_mixer *mixer, clt_ref native, unsigned function,
                      const struct clt_frames *frames);

#endif
