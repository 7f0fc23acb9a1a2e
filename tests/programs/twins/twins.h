/* Mistakes that each come with their correction, in which nothing may be found. */
#ifndef TESTS_PROGRAMS_TWINS_TWINS_H
#define TESTS_PROGRAMS_TWINS_TWINS_H

#include "tests/programs/fixture.h"

#define SVM_BYTES 1000

/* Whether the correction is running, which announces nothing. */
extern bool fixed;

#define BAD_MARK(name) (fixed ? 0 : MARK(name))
#define BAD_EXPECT(...) (fixed ? 0 : EXPECT(__VA_ARGS__))

/* The mistake may be refused, but only with `error`. The variable REFUSING says that it must be. */
#define TRY(call, error) CHECK(is_due(call, error))
bool is_due(cl_int status, cl_int error);

void add_scenario(const char *name, void (*run)(void));

#define CORRECT(name)                                                                              \
    static void name(void);                                                                        \
    __attribute__((constructor)) static void add_##name(void)                                      \
    {                                                                                              \
        add_scenario(#name, name);                                                                 \
    }                                                                                              \
    static void name(void)

/* Defines the scenarios NAME and NAME_fixed. */
#define TWINS(name)                                                                                \
    static void name(void);                                                                        \
    CORRECT(name##_fixed)                                                                          \
    {                                                                                              \
        fixed = true;                                                                              \
        name();                                                                                    \
        fixed = false;                                                                             \
    }                                                                                              \
    CORRECT(name)

cl_context make_context(void);
char *make_svm(cl_context owner);
cl_kernel make_idle_kernel(void);

#endif
