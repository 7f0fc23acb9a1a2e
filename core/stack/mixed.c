/* Puts each of a runtime's frames just inside the native frame that runs it. */
#include "core/stack/mixed.h"

#include <string.h>

#include "core/ledger/ledger.h"
#include "core/stack/depot.h"

struct known {
    struct clt_memo_key key;
    clt_ref site;
    unsigned depth;
    struct clt_ledger_frame frames[]; /* the runtime's */
};

static struct clt_memo_key key_of(const struct clt_runtime_frames *runtime, clt_ref native)
{
    uintptr_t hash = 0;
    for (unsigned i = 0; i < runtime->depth; i++)
        hash =
            (hash << 13 | hash >> 51) + runtime->kept[i].module + (runtime->kept[i].offset << 32);
    return (struct clt_memo_key){hash, native};
}

clt_ref clt_mixer_find(const struct clt_mixer *mixer, clt_ref native)
{
    const struct clt_runtime_frames *runtime = &mixer->runtime;
    const struct known *known = clt_memo_find(&mixer->sites, key_of(runtime, native));
    return known && known->depth == runtime->depth &&
                   memcmp(known->frames, runtime->kept, known->depth * sizeof *known->frames) == 0
               ? known->site
               : 0;
}

static bool is_interpreter(struct clt_ledger_frame frame)
{
    const struct clt_ledger_module *module = frame.module ? clt_ledger_at(frame.module) : NULL;
    return module && clt_runtimes_interpret_at(module->bias + frame.offset);
}

/* The index of the native frame at `anchor`, or the depth if it is not among those kept. */
static unsigned place_of(const struct clt_frames *native, uintptr_t anchor, unsigned *interpreted)
{
    if (anchor == CLT_ANCHOR_INTERPRETER) {
        while (*interpreted < native->depth && !is_interpreter(native->kept[*interpreted]))
            ++*interpreted;
        return *interpreted < native->depth ? (*interpreted)++ : native->depth;
    }
    for (unsigned i = 0; anchor != CLT_ANCHOR_CALLER && i + 1 < native->depth; i++)
        if (anchor < native->stack_pointers[i + 1])
            return i;
    return native->depth;
}

static void find_places(struct clt_mixer *mixer, const struct clt_frames *native)
{
    const struct clt_runtime_frames *runtime = &mixer->runtime;
    unsigned placed = 0, interpreted = 0, least = 0;
    for (unsigned i = 0; i < runtime->depth; i++) {
        if (runtime->anchors[i] == CLT_ANCHOR_CALLER && i + 1 < runtime->depth)
            continue;
        /* A fiber's stack may lie anywhere. One runtime's frames keep their order all the same. */
        unsigned place = place_of(native, runtime->anchors[i], &interpreted);
        place = place < least ? least : place;
        least = runtime->anchors[i] == CLT_ANCHOR_OUTSIDE ? 0 : place;
        while (placed <= i)
            mixer->places[placed++] = place;
    }
}

clt_ref clt_mixer_add(struct clt_mixer *mixer, clt_ref native, unsigned function,
                      const struct clt_frames *frames)
{
    const struct clt_runtime_frames *runtime = &mixer->runtime;
    for (unsigned i = 0; i < runtime->depth; i++)
        if (!runtime->kept[i].module)
            return 0;

    find_places(mixer, frames);
    unsigned depth = 0;
    for (unsigned place = 0; place <= frames->depth; place++) {
        for (unsigned i = 0; i < runtime->depth; i++)
            if (mixer->places[i] == place)
                mixer->mixed[depth++] = runtime->kept[i];
        if (place < frames->depth)
            mixer->mixed[depth++] = frames->kept[place];
    }
    clt_ref site = clt_stack_intern(function, mixer->mixed, depth);

    struct clt_memo_key key = key_of(runtime, native);
    size_t size = runtime->depth * sizeof *runtime->kept;
    struct known *known = site ? clt_memo_add(&mixer->sites, key, sizeof *known + size) : NULL;
    if (known) {
        *known = (struct known){key, site, runtime->depth};
        memcpy(known->frames, runtime->kept, size);
    }
    return site;
}
