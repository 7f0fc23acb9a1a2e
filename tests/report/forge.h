/* Ledgers built by hand, so that a test can hold what no program would write. */
#ifndef TESTS_REPORT_FORGE_H
#define TESTS_REPORT_FORGE_H

#include <criterion/criterion.h>
#include <string.h>

#include "model/names.h"
#include "report/findings.h"
#include "report/formats/output.h"
#include "report/ledger/reader.h"
#include "tests/support/files.h"

/* A sealed memfd with a header and a root, and a reader that was opened while it was small. */
struct forge {
    int descriptor;
    char *bytes;
    struct clt_ledger_header *header;
    struct clt_summary *summary;
    struct clt_reader *reader;
    size_t heap;    /* the offset of the next item */
    size_t records; /* the offset of the next record */
};

struct forge *forge_new(void);
void *forge_at(struct forge *forge, clt_ref ref);
clt_ref forge_item(struct forge *forge, const void *item, size_t size);
clt_ref forge_blob(struct forge *forge, const void *bytes, size_t length);
clt_ref forge_text(struct forge *forge, const char *text);
clt_ref forge_module(struct forge *forge, const char *path, uint64_t bias);
clt_ref forge_site_in(struct forge *forge, unsigned function, clt_ref module, uint64_t offset);
/* A site of one frame in /opt/app, which does not exist. */
clt_ref forge_site(struct forge *forge, unsigned function, uint64_t offset);

#define HELD ((uint64_t)CLT_PHASE_HELD << CLT_STATE_PHASE_SHIFT | 1)
#define KEPT ((uint64_t)CLT_PHASE_KEPT_ALIVE << CLT_STATE_PHASE_SHIFT)
#define DEAD ((uint64_t)CLT_PHASE_DEAD << CLT_STATE_PHASE_SHIFT)

clt_ref forge_record(struct forge *forge, struct clt_record record);
#define RECORD(forge, ...) forge_record(forge, (struct clt_record){__VA_ARGS__})
clt_ref forge_details(struct forge *forge, const char *name, struct clt_details details);
clt_ref forge_misuse(struct forge *forge, struct clt_ledger_finding misuse);

/* The sorted report of a process that exited. `rules` is a suppression file's text, or NULL. */
struct clt_report *report_of(struct forge *forge, const char *rules);

/* What follows is for reports without a ledger. Results last until the test ends. */
struct clt_suppressions *rules_of(const char *text);
struct clt_report *sample_report(const char *name);
char *render(struct clt_report *report, enum clt_format format, unsigned text_flags);

/*
 * A stack from words such as "make_tile@src/tiles.c:41 main@src/main.c:88", in /opt/app. A Python
 * or Java file makes a runtime frame, and "run@/lib/a.so:16" is an offset in a module without
 * lines.
 */
const struct clt_backtrace *stack_of(const char *call, const char *words);
struct clt_report_finding buffers_from(unsigned id, uint64_t count, const char *words);

#define assert_has(text, part) cr_assert(strstr(text, part), "no \"%s\" in:\n%s", part, text)
#define assert_lacks(text, part) cr_assert_not(strstr(text, part), "\"%s\" in:\n%s", part, text)

#endif
