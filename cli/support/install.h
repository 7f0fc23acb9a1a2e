/* Where the rest of cltrack is, found from the command's own path so that the tree can move. */
#ifndef CLT_CLI_SUPPORT_INSTALL_H
#define CLT_CLI_SUPPORT_INSTALL_H

/*
 * The absolute path, to free, of `name` in the library's folder, such as CLT_LIBRARY_FILE or
 * CLT_MODULE_FOLDER "/audit.so". If it is not there, says so and returns NULL.
 */
char *clt_install_path(const char *name);

/*
 * The same, fit for a list such as LD_LIBRARY_PATH. Where the folder's name holds a character that
 * such lists treat specially, this is another path to it, which lasts while the command runs.
 */
char *clt_install_list_path(const char *name);

#endif
