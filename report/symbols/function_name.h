/* The names of functions: as a person reads them, and shortened. All results are to free. */
#ifndef CLT_REPORT_SYMBOLS_FUNCTION_NAME_H
#define CLT_REPORT_SYMBOLS_FUNCTION_NAME_H

/*
 * Each takes a function's linkage name or symbol, and the name that it has in its source. One of
 * them may be NULL.
 */
char *clt_function_name_demangle(const char *symbol, const char *name);

/* The name that cltrack 0.1 gave, which is in its reports and suppression files. */
char *clt_function_name_alias(const char *symbol, const char *name);

/* A C++ or Rust name without its return type, and with "..." for each long list in brackets. */
char *clt_function_name_shorten(const char *name);

/*
 * A C++ name without return type, scope, template arguments and parameters. Once gcc has inlined a
 * static function or a lambda, no more of its name is known. Other languages' names stay whole.
 */
char *clt_function_name_bare(const char *name);

#endif
