/*
 * The layout of the ledger's storage, shared by the process that writes it and by its readers.
 *
 * A ledger is a sparse memfd, sealed against shrinking, whose first `size` bytes are blocks. Items
 * link to each other by clt_ref. Sites, modules and blobs never change once they are linked, but
 * for the fields that say so. A reader checks every ref, length and terminator.
 */
#ifndef CLT_CORE_LEDGER_LAYOUT_H
#define CLT_CORE_LEDGER_LAYOUT_H

#include <stdint.h>

/* An offset into the ledger in units of CLT_LEDGER_UNIT bytes; 0 is none. */
typedef uint32_t clt_ref;

#define CLT_LEDGER_NAME "cltrack-ledger" /* of the memfd */
#define CLT_LEDGER_MAGIC UINT64_C(0x7265676465546c63)
#define CLT_LEDGER_UNIT 16
#define CLT_LEDGER_BLOCK_SIZE 32768
#define CLT_LEDGER_MAX_SIZE (UINT64_C(16) << 30)

enum clt_block_type {
    CLT_BLOCK_UNSET,
    CLT_BLOCK_HEADER,  /* block 0: the header follows the clt_block */
    CLT_BLOCK_HEAP,    /* items of any type, reached by ref only */
    CLT_BLOCK_RECORDS, /* an array of the registry's records follows the clt_block */
};

struct clt_block {
    uint32_t type;
    uint32_t unused[3];
};

/* The one gap that the storage notes itself: an allocation failed, or the ledger is full. */
#define CLT_LEDGER_GAP_MEMORY 1

struct clt_ledger_header {
    uint64_t magic;
    uint32_t version;  /* CLT_LEDGER_VERSION */
    uint32_t gaps;     /* bits that say why the ledger does not tell the whole story */
    uint64_t size;     /* bytes in use, a whole number of blocks; it only grows */
    uint64_t identity; /* random: tells apart the ledgers of one pid, before and after an exec */
    uint64_t started;  /* CLOCK_MONOTONIC, in nanoseconds */
    int32_t pid;
    int32_t rank;    /* in an MPI or Slurm job, or -1 */
    clt_ref host;    /* blob */
    clt_ref command; /* blob: the arguments, each ended by a NUL */
    clt_ref root;    /* the registry's clt_summary */
    clt_ref sites;   /* the newest clt_ledger_site */
    uint32_t exited; /* 1 once all of the program's exit code has run */
};

/* Interned bytes. A NUL follows them, which `length` does not count. */
struct clt_ledger_blob {
    uint32_t length;
    char bytes[];
};

#define CLT_BUILD_ID_MAX 32

enum clt_language {
    CLT_LANGUAGE_NATIVE,
    CLT_LANGUAGE_PYTHON,
    CLT_LANGUAGE_JAVA,
    CLT_LANGUAGE_COUNT,
};

/*
 * A loaded ELF file. It stays after dlclose; loading it at another address makes another. In any
 * other language it is one function: `path` is its source file, and a frame's `offset` its line.
 */
struct clt_ledger_module {
    uint64_t bias; /* run-time address minus ELF address */
    clt_ref path;  /* blob: absolute */
    uint32_t build_id_length;
    uint8_t build_id[CLT_BUILD_ID_MAX];
    uint32_t language; /* clt_language */
    clt_ref function;  /* blob; 0 for an ELF file */
    uint64_t start;    /* the addresses of an ELF file, where they are known */
    uint64_t end;
};

struct clt_ledger_frame {
    /* A return address minus the module's bias. An address at which a signal came is stored plus
     * one, so that `offset - 1` always lies in the instruction to name. */
    uint64_t offset;
    clt_ref module; /* 0 for code outside any module; `offset` is then the address */
    uint32_t unused;
};

/* The most native frames in a site. The frames of runtimes may be as many again. */
#define CLT_STACK_DEPTH_MAX 256
#define CLT_SITE_DEPTH_MAX (2 * CLT_STACK_DEPTH_MAX)

/* An interned call: a function of the model, and the program's frames, innermost first. */
struct clt_ledger_site {
    uint64_t hash; /* of function, module paths and offsets: the same in every run; never 0 */
    /* These two change: see clt_summary.peak_epoch. */
    uint64_t peak_bytes;
    uint32_t peak_epoch;
    clt_ref next; /* the next older site */
    uint16_t function;
    uint16_t depth;
    uint32_t unused;
    struct clt_ledger_frame frames[];
};

#endif
