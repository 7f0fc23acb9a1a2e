/* What a context's devices have in common. Ids are of a live context, or of anything in one. */
#ifndef CLT_OBJECTS_CONTEXT_H
#define CLT_OBJECTS_CONTEXT_H

#include "wrappers/objects/support/command.h"

struct clt_context_facts {
    clt_context context;
    clt_platform platform;
    clt_cl_version promised; /* by the platform and by every device */
    size_t alignment;        /* that suits every device */
    bool images;             /* these three hold of some device */
    bool svm;
    bool il;
    bool has_made_svm;               /* atomic */
    struct clt_program_cache *cache; /* atomic, set once, and one block from clt_alloc */
    size_t device_count;
    clt_device devices[];
};

/* NULL on failure, whose error names `function`. */
struct clt_context_facts *clt_context_facts_at(clt_object_id object_id, enum clt_function function);

/* The same, after checking a value from the user. */
struct clt_context_facts *clt_context_open(clt_context context, enum clt_function function);

/* Fails unless `function`, which came with version `needed`, may be called. */
cl_int clt_context_need(clt_object_id object_id, clt_cl_version needed, enum clt_function function);

/* The same for a command, in the context of its queue. */
cl_int clt_command_need(const struct clt_command *command, unsigned major, unsigned minor);

/* Checks a value from the user, and that it supports images. */
cl_int clt_context_need_images(clt_context context, enum clt_function function);

bool clt_context_has_made_svm(clt_object_id object_id);

#endif
