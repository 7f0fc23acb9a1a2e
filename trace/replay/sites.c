/*
 * Writes the modules and sites that a trace defines into the ledger. They are never freed. Threads
 * that meet one at the same time each define it, and the first definition counts.
 */
#include "core/stack/depot.h"
#include "trace/replay/decoder.h"
#include "trace/replay/traced.h"

static clt_ref *place_of(struct clt_table *table, uint64_t number)
{
    return clt_table_get(table, &number, sizeof number, sizeof(clt_ref), NULL);
}

static clt_ref ref_of(const struct clt_table *table, uint64_t number)
{
    const clt_ref *ref = clt_table_find(table, &number, sizeof number);
    return ref ? *ref : 0;
}

void clt_replay_module(const struct clt_trace_module *payload)
{
    if (ref_of(&clt_traced.process->modules, payload->module))
        return;
    if (payload->language >= CLT_LANGUAGE_COUNT) {
        clt_replay.unknown_events++;
        return;
    }
    struct clt_ledger_module *module =
        clt_replay_alloc(sizeof *module, place_of(&clt_traced.process->modules, payload->module));
    module->path = clt_replay_intern(payload->path);
    module->bias = payload->bias;
    module->language = (uint32_t)payload->language;
    module->function = clt_replay_intern(payload->function);
    if (payload->build_id.length > 0 && payload->build_id.length <= CLT_BUILD_ID_MAX) {
        module->build_id_length = (uint32_t)payload->build_id.length;
        memcpy(module->build_id, payload->build_id.data, module->build_id_length);
    }
}

void clt_replay_site(const struct clt_trace_site *payload)
{
    if (clt_traced_site(payload->site))
        return;
    const char *name = clt_span_text(payload->function);
    int function = name ? clt_function_find(name) : -1;
    size_t depth = payload->offsets.length;
    if (function < 0) {
        clt_replay.unknown_events++;
        return;
    }
    if (depth > CLT_SITE_DEPTH_MAX || payload->modules.length != depth) {
        clt_replay.damaged_events++;
        return;
    }
    struct clt_ledger_frame frames[CLT_SITE_DEPTH_MAX];
    for (size_t i = 0; i < depth; i++) {
        frames[i].module =
            ref_of(&clt_traced.process->modules, ((const uint32_t *)payload->modules.data)[i]);
        frames[i].offset = ((const uint64_t *)payload->offsets.data)[i];
    }
    /* Not interned: a site holds its share of one process's peak, so processes cannot share it. */
    *place_of(&clt_traced.process->sites, payload->site) =
        clt_site_add((unsigned)function, frames, (unsigned)depth);
}

clt_site clt_traced_site(uint64_t number)
{
    return ref_of(&clt_traced.process->sites, number);
}
