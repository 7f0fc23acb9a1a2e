/* What happens once, at the first call through a loader. */
#ifndef CLT_INTERCEPT_ATTACH_START_H
#define CLT_INTERCEPT_ATTACH_START_H

/* Starts the tracker, and sets the flags that its options ask for. Repeatable. */
void clt_start_now(void);

#endif
