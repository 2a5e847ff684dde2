/* HotSpot's flags, which no interface lets an agent set once the JVM runs. */
#ifndef HOTLINE_FLAGS_H
#define HOTLINE_FLAGS_H

#include <jni.h>
#include <stdbool.h>
#include <stdint.h>

/* A flag as it was when it was looked up. Of a number, this has only the lowest byte. */
typedef struct {
  uint8_t *value; /* NULL if this JVM has no such flag */
  int *origin;
  uint8_t old_value;
  int old_origin;
} flag;

flag flag_find(JavaVM *vm, const char *name);

/* Sets it unless the user has. Returns whether it is on now. */
bool flag_turn_on(flag it);

void flag_restore(flag it);

#endif
