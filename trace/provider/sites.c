/*
 * Writes each site, module and gap of the ledger before the first event that needs it. An item is
 * marked only after it is written, so threads that meet it together each write it, and none waits.
 */
#include <limits.h>
#include <sys/mman.h>

#include "trace/provider/provider.h"

#define REFS_A_PIECE (UINT32_C(1) << 20)
#define PIECE_SIZE (REFS_A_PIECE / CHAR_BIT)
#define PIECES (CLT_LEDGER_MAX_SIZE / CLT_LEDGER_UNIT / REFS_A_PIECE)

/* A bit for each ref, in pieces that are mapped as the ledger grows. */
static uint8_t *written[PIECES];
static uint64_t gaps_written;

static bool is_written(clt_ref ref)
{
    const uint8_t *piece = clt_load_acquire(written[ref / REFS_A_PIECE]);
    return piece && clt_load_acquire(piece[ref % REFS_A_PIECE / CHAR_BIT]) >> ref % CHAR_BIT & 1;
}

/* Without memory the item is written again at each use. */
static void mark_written(clt_ref ref)
{
    uint8_t *piece = clt_load_acquire(written[ref / REFS_A_PIECE]);
    if (!piece) {
        uint8_t *fresh =
            mmap(NULL, PIECE_SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (fresh == MAP_FAILED)
            return;
        if (clt_cas(written[ref / REFS_A_PIECE], &piece, fresh))
            piece = fresh;
        else
            munmap(fresh, PIECE_SIZE);
    }
    clt_set_bits(piece[ref % REFS_A_PIECE / CHAR_BIT], 1 << ref % CHAR_BIT);
}

static void write_module(clt_ref ref)
{
    const struct clt_ledger_module *module = clt_private_item(ref);
    CLT_TRACE_WRITE(CLT_TRACE_MODULE, module, .module = ref, .bias = module->bias,
                    .path = clt_span_of_blob(module->path),
                    .build_id = {module->build_id, module->build_id_length},
                    .language = module->language, .function = clt_span_of_blob(module->function));
    mark_written(ref);
}

static void write_site(clt_ref ref)
{
    const struct clt_ledger_site *site = clt_private_item(ref);
    uint32_t modules[CLT_SITE_DEPTH_MAX];
    uint64_t offsets[CLT_SITE_DEPTH_MAX];
    for (size_t i = 0; i < site->depth; i++) {
        modules[i] = site->frames[i].module;
        offsets[i] = site->frames[i].offset;
        if (modules[i] && !is_written(modules[i]))
            write_module(modules[i]);
    }
    CLT_TRACE_WRITE(CLT_TRACE_SITE, site, .site = ref, .hash = site->hash,
                    .function = clt_span_of_text(clt_site_function(ref)),
                    .modules = {modules, site->depth}, .offsets = {offsets, site->depth});
    mark_written(ref);
}

clt_site clt_trace_site(clt_site site)
{
    if (site && !is_written(site) && clt_trace_takes_sites())
        write_site(site);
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
    uint8_t suggested = clt_load(summary->suggested_checks);
    /* Both only rise, so their sum changes with either. */
    uint64_t now = ((uint64_t)injected + suggested) << 32 | gaps;
    if (clt_load(gaps_written) == now || clt_exchange(gaps_written, now) == now)
        return;
    CLT_TRACE_WRITE(CLT_TRACE_GAPS, gaps, .gaps = gaps, .suggested_checks = suggested,
                    .injected = clt_trace_site(injected),
                    .unmodelled = clt_span_of_blob(clt_load_acquire(summary->unmodelled)));
}

void clt_trace_sites_forget(void)
{
    for (size_t i = 0; i < PIECES; i++) {
        if (written[i])
            munmap(written[i], PIECE_SIZE);
        written[i] = NULL;
    }
    gaps_written = 0;
}
