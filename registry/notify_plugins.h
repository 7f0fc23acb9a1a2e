/* The plug-ins of a tracked process. */
#ifndef CLT_REGISTRY_NOTIFY_PLUGINS_H
#define CLT_REGISTRY_NOTIFY_PLUGINS_H

/* Loads those that the options ask for. One that fails is named, and the program goes on. */
void clt_load_plugins(void);

#endif
