/* Picks the frames of a stack that survive a rebuild, and names them. */
#include "report/symbols/outline.h"

#include <stdlib.h>
#include <string.h>

#include "report/support/xalloc.h"
#include "report/symbols/function_name.h"

const char *clt_outline_name(const struct clt_source_frame *frame)
{
    if (frame->language != CLT_LANGUAGE_NATIVE || (!frame->function && !frame->module))
        return frame->function;
    char *text = frame->function ? clt_function_name_bare(frame->function)
                                 : clt_xcheck(strdup(basename(frame->module)));
    char *version = frame->function ? NULL : strstr(text, ".so.");
    if (version)
        version[strlen(".so")] = '\0';
    const char *name = clt_text_intern(text);
    free(text);
    return name;
}

/* Whether the frame runs what lies inside it once in a process. */
static bool runs_once(const struct clt_source_frame *frame)
{
    const char *function = frame->function;
    if (!function)
        return false;
    if (frame->language == CLT_LANGUAGE_NATIVE)
        return strstr(function, "pthread_once") || strstr(function, "std::call_once<") ||
               strstr(function, "Once::call");
    return strcmp(function, "<module>") == 0 || strstr(function, ".<clinit>");
}

static void add_frames(const struct clt_backtrace *stack, size_t end, bool only_telling,
                       struct clt_outline *outline)
{
    for (size_t index = 0; index < end; index++) {
        const struct clt_source_frame *frame = stack->frames[index];
        bool counts = only_telling ? clt_backtrace_tells(stack, index)
                                   : clt_backtrace_origin(stack, index) != CLT_ORIGIN_SYSTEM;
        /* An inlined frame without a name is only the line of the next one. */
        if (counts && (frame->function || !frame->inlined))
            outline->frames[outline->depth++] = frame;
    }
}

void clt_outline_of(const struct clt_backtrace *stack, struct clt_outline *outline)
{
    outline->depth = 0;
    if (!stack)
        return;
    size_t end = 0;
    while (end < stack->depth && !runs_once(stack->frames[end++]))
        continue;
    add_frames(stack, end, true, outline);
    /* What a library does once is its own, whichever of the user's lines set it off. */
    if (outline->depth == 0)
        add_frames(stack, end, false, outline);
}
