/* The JVM's table of the functions that it calls in other libraries. */
#ifndef HOTLINE_IMPORTS_H
#define HOTLINE_IMPORTS_H

#include <jni.h>
#include <stdbool.h>

#include "system.h"

/* Whether an entry from import_find still leads to the code that would bind it, and so overwrite a
 * hook. */
bool import_is_unbound(JavaVM *vm, void *const *entry);

#endif
