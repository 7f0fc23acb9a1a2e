/* Interns text, frames and stacks. */
#include "report/symbols/backtrace.h"

#include <stdlib.h>
#include <string.h>

#include "report/support/table.h"
#include "report/support/xalloc.h"

static struct clt_table texts, frames_seen, stacks_seen, identities;

struct interned_frame {
    struct clt_source_frame frame;
    const void *identity;
};

static const void *intern_bytes(struct clt_table *table, const void *bytes, size_t size)
{
    return clt_table_key(clt_table_get(table, bytes, size, 0, NULL));
}

const char *clt_text_intern(const char *text)
{
    return text && *text ? intern_bytes(&texts, text, strlen(text)) : NULL;
}

/*
 * A source line where there is one, since a compiler may copy a call many times. Otherwise the
 * offset in a module, named without its folder, which may differ between hosts. Code outside any
 * module has no address that lasts.
 */
static const void *frame_identity(const struct clt_source_frame *frame)
{
    struct clt_source_frame key = {.function = frame->function};
    if (frame->line && frame->file) {
        key.path = frame->path ? frame->path : frame->file;
        key.line = frame->line;
    } else if (frame->module) {
        key.module = clt_text_intern(basename(frame->module));
        key.offset = frame->offset;
    }
    return intern_bytes(&identities, &key, sizeof key);
}

const struct clt_source_frame *clt_source_frame_intern(const struct clt_source_frame *frame)
{
    bool added;
    struct interned_frame *interned =
        clt_table_get(&frames_seen, frame, sizeof *frame, sizeof *interned, &added);
    if (added)
        *interned = (struct interned_frame){*frame, frame_identity(frame)};
    return &interned->frame;
}

const struct clt_backtrace *
clt_backtrace_intern(const char *call, const struct clt_source_frame *const *frames, size_t depth)
{
    if (depth > CLT_BACKTRACE_DEPTH_MAX)
        depth = CLT_BACKTRACE_DEPTH_MAX;
    const void *key[1 + CLT_BACKTRACE_DEPTH_MAX];
    size_t key_size = (1 + depth) * sizeof key[0];
    key[0] = clt_text_intern(call);
    for (size_t index = 0; index < depth; index++)
        key[1 + index] = frames[index];

    bool added;
    struct clt_backtrace *stack = clt_table_get(&stacks_seen, key, key_size, sizeof *stack, &added);
    if (!added)
        return stack;
    stack->call = key[0];
    stack->depth = depth;
    stack->frames = (const struct clt_source_frame *const *)clt_table_key(stack) + 1;
    for (size_t index = 0; index < depth; index++)
        key[1 + index] = ((const struct interned_frame *)frames[index])->identity;
    stack->identity = intern_bytes(&identities, key, key_size);
    return stack;
}

const char *const clt_system_headers[] = {"/usr/include/", "/include/c++/", "CL/opencl.hpp",
                                          "CL/cl2.hpp",    "CL/cl.hpp",     NULL};

static bool is_in_system_header(const struct clt_source_frame *frame)
{
    for (const char *const *mark = clt_system_headers; frame->path && *mark; mark++) {
        if (strstr(frame->path, *mark))
            return true;
    }
    return false;
}

const struct clt_source_frame *clt_backtrace_place(const struct clt_backtrace *stack)
{
    if (!stack || stack->depth == 0)
        return NULL;
    for (size_t index = 0; index < stack->depth; index++) {
        if (!is_in_system_header(stack->frames[index]))
            return stack->frames[index];
    }
    return stack->frames[0];
}

static int compare_text(const char *left, const char *right)
{
    return left == right ? 0 : strcmp(left ? left : "", right ? right : "");
}

static int compare_frames(const struct clt_source_frame *left, const struct clt_source_frame *right)
{
    int order = compare_text(left->file, right->file);
    if (order == 0)
        order = CLT_COMPARE(left->line, right->line);
    if (order == 0)
        order = compare_text(left->function, right->function);
    return order ? order : CLT_COMPARE(left->offset, right->offset);
}

int clt_backtrace_compare(const struct clt_backtrace *left, const struct clt_backtrace *right)
{
    if (!left || !right)
        return CLT_COMPARE(left != NULL, right != NULL);
    for (size_t index = 0; index < left->depth && index < right->depth; index++) {
        int order = compare_frames(left->frames[index], right->frames[index]);
        if (order)
            return order;
    }
    return left->depth != right->depth ? CLT_COMPARE(left->depth, right->depth)
                                       : compare_text(left->call, right->call);
}

void clt_backtrace_forget_interned(void)
{
    clt_table_clear(&stacks_seen);
    clt_table_clear(&frames_seen);
    clt_table_clear(&identities);
    clt_table_clear(&texts);
}
