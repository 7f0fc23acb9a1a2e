/* A library whose variables a program fills. */
void *hoarder_global;
__thread void *hoarder_thread_local;
