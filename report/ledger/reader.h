/*
 * Safe reading of a ledger that is untrusted, sparse, and perhaps still being written.
 *
 * Everything is copied out and checked: a bad ref, length or value reads as "nothing there".
 */
#ifndef CLT_REPORT_LEDGER_READER_H
#define CLT_REPORT_LEDGER_READER_H

#include <stdbool.h>
#include <stddef.h>

#include "registry/layout.h"

struct clt_reader;

/* A ledger in the reader's own process. Its blocks need not be next to each other. */
struct clt_ledger_memory {
    struct clt_ledger_header *const *header; /* the one to read at each moment; its size is true */
    void *(*at)(clt_ref ref);
    /* Visits the records that go with that header. NULL if all of them do. */
    void (*each_record)(bool (*visit)(clt_ref ref, void *user), void *user);
};

/*
 * These return NULL, with a static sentence in `*why`, if it is no ledger of this version. The
 * descriptor or the memory stays the caller's and must outlive the reader. Walks move the
 * descriptor's file offset.
 */
struct clt_reader *clt_reader_open(int descriptor, const char **why);
struct clt_reader *clt_reader_open_memory(const struct clt_ledger_memory *memory, const char **why);
void clt_reader_close(struct clt_reader *reader);

/* The header and the registry's root as they are now. A root that is missing reads as zeroes. */
struct clt_ledger_header clt_reader_header(struct clt_reader *reader);
struct clt_summary clt_reader_summary(struct clt_reader *reader);

/* Copies `size` bytes at `ref`. False if they are not all in a heap block. */
bool clt_reader_read(struct clt_reader *reader, clt_ref ref, void *copy, size_t size);

/* A copy of a blob with a NUL after it, to free, or NULL. `length` may be NULL. */
char *clt_reader_blob(struct clt_reader *reader, clt_ref blob, size_t *length);

/* Copies a site without its frames. False if `ref` is no site. */
bool clt_reader_site(struct clt_reader *reader, clt_ref ref, struct clt_ledger_site *site);

/* Copies a live record, whose kind and reference count are possible. False for any other. */
bool clt_reader_record(struct clt_reader *reader, clt_ref ref, struct clt_record *record);

/* The state of a record in any phase, or 0. */
uint64_t clt_reader_state(struct clt_reader *reader, clt_ref ref);

/* Each walk ends, whatever the links say. A visitor may call any function of the reader. */
typedef void (*clt_record_visitor)(clt_ref ref, const struct clt_record *record, void *user);
typedef void (*clt_site_visitor)(clt_ref ref, const struct clt_ledger_site *site, void *user);
typedef void (*clt_misuse_visitor)(const struct clt_ledger_finding *misuse, void *user);
typedef void (*clt_thread_visitor)(const struct clt_ledger_thread *thread, void *user);

/* The held and kept-alive records, without platforms and root devices. */
void clt_reader_each_record(struct clt_reader *reader, clt_record_visitor visit, void *user);
/* Every site, newest first, also those with no live object. Frames are not copied. */
void clt_reader_each_site(struct clt_reader *reader, clt_site_visitor visit, void *user);
/* Every thread's block. One whose thread has ended serves the next. */
void clt_reader_each_thread(struct clt_reader *reader, clt_thread_visitor visit, void *user);
/* Every misuse that clt_reader_misuse accepts, newest first. */
void clt_reader_each_misuse(struct clt_reader *reader, clt_misuse_visitor visit, void *user);

/*
 * Copies a misuse whose id and kinds are possible. False for any other. A kind that it does not
 * have is CLT_KIND_COUNT.
 */
bool clt_reader_misuse(struct clt_reader *reader, clt_ref ref, struct clt_ledger_finding *misuse);

/* The objects made so far, without platforms and root devices. */
uint64_t clt_reader_objects_created(struct clt_reader *reader);

#endif
