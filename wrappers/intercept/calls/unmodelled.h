/* Functions outside the model. Calling one may create objects unseen; fetching one does not. */
#ifndef CLT_INTERCEPT_CALLS_UNMODELLED_H
#define CLT_INTERCEPT_CALLS_UNMODELLED_H

/* What to give the program for `function`. With no thunk left, it counts as called. */
void *clt_unmodelled_wrap(const char *name, void *function);

#endif
