/* Writes each site, module and gap of the ledger once, before the first event that needs it. */
#include <pthread.h>

#define HASH_NONFATAL_OOM 1
#include <uthash.h>

#include "trace/provider/provider.h"

struct written {
    clt_ref ref;
    UT_hash_handle hh;
};

/* Held while an item is written, so that no other thread's use of it gets an earlier time. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct written *written;
static uint64_t gaps_written;

/* Without memory an item stays new, and is written again. */
static bool is_new(clt_ref ref)
{
    struct written *item;
    HASH_FIND(hh, written, &ref, sizeof ref, item);
    if (item)
        return false;
    item = calloc(1, sizeof *item);
    if (item) {
        item->ref = ref;
        HASH_ADD(hh, written, ref, sizeof item->ref, item);
        if (!item->hh.tbl)
            free(item);
    }
    return true;
}

static void write_module(clt_ref ref)
{
    const struct clt_ledger_module *module = clt_private_item(ref);
    clt_trace_write_module(&(struct clt_trace_module){
        .from = clt_trace_here(),
        .module = ref,
        .bias = module->bias,
        .path = clt_span_of_blob(module->path),
        .build_id = {module->build_id, module->build_id_length},
        .language = module->language,
        .function = clt_span_of_blob(module->function),
    });
}

static void write_site(clt_ref ref)
{
    const struct clt_ledger_site *site = clt_private_item(ref);
    uint32_t modules[CLT_SITE_DEPTH_MAX];
    uint64_t offsets[CLT_SITE_DEPTH_MAX];
    for (size_t i = 0; i < site->depth; i++) {
        modules[i] = site->frames[i].module;
        offsets[i] = site->frames[i].offset;
        if (modules[i] && is_new(modules[i]))
            write_module(modules[i]);
    }
    clt_trace_write_site(&(struct clt_trace_site){
        .from = clt_trace_here(),
        .site = ref,
        .hash = site->hash,
        .function = clt_span_of_text(clt_site_function(ref)),
        .modules = {modules, site->depth},
        .offsets = {offsets, site->depth},
    });
}

clt_site clt_trace_site(clt_site site)
{
    if (site && clt_trace_takes_sites()) {
        pthread_mutex_lock(&lock);
        if (is_new(site))
            write_site(site);
        pthread_mutex_unlock(&lock);
    }
    return site;
}

void clt_trace_gaps(void)
{
    const struct clt_ledger_header *ledger = clt_private_ledger();
    const struct clt_summary *summary = clt_private_item(clt_load_acquire(ledger->root));
    if (!summary)
        return;
    uint32_t gaps = clt_load(ledger->gaps);
    clt_ref injected = clt_load_acquire(summary->injected);
    uint64_t now = (uint64_t)injected << 32 | gaps;
    if (clt_load(gaps_written) == now || clt_exchange(gaps_written, now) == now)
        return;
    clt_trace_write_gaps(&(struct clt_trace_gaps){
        .from = clt_trace_here(),
        .gaps = gaps,
        .injected = clt_trace_site(injected),
        .unmodelled = clt_span_of_blob(clt_load_acquire(summary->unmodelled)),
    });
}

void clt_trace_sites_lock(void)
{
    pthread_mutex_lock(&lock);
}

void clt_trace_sites_unlock(void)
{
    pthread_mutex_unlock(&lock);
}

void clt_trace_sites_forget(void)
{
    struct written *item = written;
    HASH_CLEAR(hh, written);
    while (item) {
        struct written *next = item->hh.next;
        free(item);
        item = next;
    }
    gaps_written = 0;
}
