#include "stubs.h"

#include <pthread.h>

/* A JVM starts with a tenth of this. */
enum { CAP_BYTES = 1 << 20 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static buffer pending;

void stubs_add(const char *name, uintptr_t start) {
  pthread_mutex_lock(&lock);
  if (name != NULL && pending.size < CAP_BYTES) {
    buffer_add_number(&pending, start);
    buffer_add_string(&pending, name);
  }
  pthread_mutex_unlock(&lock);
}

buffer stubs_take(void) {
  pthread_mutex_lock(&lock);
  buffer taken = pending;
  pending = (buffer){0};
  pthread_mutex_unlock(&lock);
  return taken;
}
