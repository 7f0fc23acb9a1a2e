/* How a kernel declares a parameter, such as "global int *values", and what follows from that. */
#ifndef CLT_INTERCEPT_KERNELS_DECLARATION_H
#define CLT_INTERCEPT_KERNELS_DECLARATION_H

#include "observers/line.h"
#include "registry/track.h"

enum clt_number {
    CLT_NUMBER_NONE,
    CLT_NUMBER_SIGNED,
    CLT_NUMBER_UNSIGNED,
    CLT_NUMBER_REAL,
};

struct clt_declaration {
    enum clt_argument_class class;
    enum clt_number number; /* of a built-in type that is no vector */
    size_t size;            /* of its argument: 0 unless that is of a built-in type, or a buffer */
    bool is_local;
    bool is_read_only;
    char text[232]; /* empty if it is not known. The rest follows from it */
};

/* `text` is `length` bytes of OpenCL C. A typedef or a macro leaves the class wider than it is. */
struct clt_declaration clt_declaration_read(const char *text, size_t length);

/* From the driver's argument information about the held `kernel`. */
struct clt_declaration clt_declaration_from_driver(unsigned slot, const void *kernel,
                                                   unsigned index);

/* From that, or else from the program's source, where it declares the kernel once and plainly. */
struct clt_declaration clt_declaration_of(unsigned slot, const void *kernel, unsigned index);

/* Adds "argument 1 (float by)", or as much as is known. */
void clt_declaration_add(struct clt_line *line, unsigned index,
                         const struct clt_declaration *declaration);

/* Whether the driver may have gone unasked for want of memory. */
bool clt_declaration_may_be_starved(const struct clt_declaration *declaration);

/* The registry's clt_argument_probe. */
enum clt_argument_class clt_classify_argument(const void *kernel, unsigned index);

#endif
