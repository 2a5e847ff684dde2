/* The JVM's table of the functions that it calls in other libraries. */
#ifndef HOTLINE_IMPORTS_H
#define HOTLINE_IMPORTS_H

#include <jni.h>
#include <stdbool.h>

/* A function's entry, made writable, or NULL. */
void **import_find(JavaVM *vm, const char *name);

/* Whether an entry still leads to the code that would bind it, and so overwrite a hook. */
bool import_is_unbound(JavaVM *vm, void *const *entry);

#endif
