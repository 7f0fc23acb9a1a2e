/* The modules and sites that a trace defines, and the public questions about them. */
#include <stdlib.h>
#include <string.h>

#include "trace/replay/replay.h"

static struct clt_table modules; /* a set of clt_traced_module */
static struct clt_traced_site **sites;
static size_t site_count;

void clt_replay_module(const struct clt_trace_module *payload)
{
    struct clt_traced_module module;
    memset(&module, 0, sizeof module);
    module.path = clt_text_intern(clt_span_text(payload->path));
    module.bias = payload->bias;
    if (payload->build_id.length > 0 && payload->build_id.length <= CLT_BUILD_ID_MAX) {
        module.build_id_length = (uint32_t)payload->build_id.length;
        memcpy(module.build_id, payload->build_id.data, module.build_id_length);
    }
    const struct clt_traced_module **place =
        clt_table_get(&clt_replay.process->modules, &payload->module, sizeof payload->module,
                      sizeof *place, NULL);
    *place = clt_table_key(clt_table_get(&modules, &module, sizeof module, 0, NULL));
}

static const struct clt_traced_module *module_of(uint64_t recorded)
{
    const struct clt_traced_module **place =
        clt_table_find(&clt_replay.process->modules, &recorded, sizeof recorded);
    return place ? *place : NULL;
}

void clt_replay_site(const struct clt_trace_site *payload)
{
    const char *name = clt_span_text(payload->function);
    int function = name ? clt_function_find(name) : -1;
    size_t depth = payload->offsets.length;
    if (function < 0) {
        clt_replay.unknown_events++;
        return;
    }
    if (depth > CLT_STACK_DEPTH_MAX || payload->modules.length != depth) {
        clt_replay.damaged_events++;
        return;
    }
    struct clt_traced_site *site = clt_xcalloc(1, sizeof *site + depth * sizeof *site->frames);
    CLT_APPEND(sites, site_count, site);
    site->number = (clt_site)site_count;
    site->function = (unsigned)function;
    site->hash = payload->hash ? payload->hash : 1;
    site->depth = depth;
    for (size_t i = 0; i < depth; i++) {
        site->frames[i].module = module_of(((const uint32_t *)payload->modules.data)[i]);
        site->frames[i].offset = ((const uint64_t *)payload->offsets.data)[i];
    }
    clt_site *number = clt_table_get(&clt_replay.process->sites, &payload->site,
                                     sizeof payload->site, sizeof *number, NULL);
    *number = site->number;
}

clt_site clt_site_of(uint64_t recorded)
{
    const clt_site *number = clt_table_find(&clt_replay.process->sites, &recorded, sizeof recorded);
    return number ? *number : 0;
}

struct clt_traced_site *clt_site_at(clt_site site)
{
    return site > 0 && site <= site_count ? sites[site - 1] : NULL;
}

void clt_sites_forget(void)
{
    while (site_count > 0)
        free(sites[--site_count]);
    free(sites);
    sites = NULL;
    clt_table_clear(&modules);
}

const char *clt_site_function(clt_site site)
{
    const struct clt_traced_site *found = clt_site_at(site);
    return found ? clt_function_name(found->function) : NULL;
}

size_t clt_site_frames(clt_site site, clt_stack_frame *frames, size_t capacity)
{
    const struct clt_traced_site *found = clt_site_at(site);
    if (!found)
        return 0;
    for (size_t i = 0; frames && i < found->depth && i < capacity; i++) {
        const struct clt_traced_frame *frame = &found->frames[i];
        frames[i] = (clt_stack_frame){
            .address = frame->offset + (frame->module ? frame->module->bias : 0),
            .offset = frame->offset,
            .module = frame->module ? frame->module->path : NULL,
        };
    }
    return found->depth;
}
