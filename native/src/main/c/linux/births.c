#include "births.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "imports.h"
#include "unused.h"

typedef struct {
  void *(*routine)(void *);
  void *argument;
} work;

static int (*create)(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *);
static void **entry;
static void (*on_begin)(void);
static void (*on_end)(void);
static pthread_key_t key;

static void end(UNUSED void *value) { on_end(); }

/* Its last call is a jump, so it is on no stack. */
static void *begin(void *given) {
  work todo = *(work *)given;
  free(given);
  pthread_setspecific(key, &key);
  on_begin();
  return todo.routine(todo.argument);
}

static int create_watched(pthread_t *thread, const pthread_attr_t *attributes,
                          void *(*routine)(void *), void *argument) {
  /* The JVM has read this function's address with no order. */
  atomic_thread_fence(memory_order_acquire);
  work *todo = malloc(sizeof *todo);
  if (todo == NULL) {
    return create(thread, attributes, routine, argument);
  }
  *todo = (work){routine, argument};
  int error = create(thread, attributes, begin, todo);
  if (error != 0) {
    free(todo);
  }
  return error;
}

void births_watch(JavaVM *vm, void (*began)(void), void (*ends)(void)) {
  if (on_begin == NULL && pthread_key_create(&key, end) != 0) {
    return;
  }
  on_begin = began;
  on_end = ends;
  /* Where another hook has come on top of ours, ours has stayed. */
  if (entry == NULL && (entry = import_find(vm, "pthread_create")) != NULL) {
    create = import_is_unbound(vm, entry) ? (void *)pthread_create : *entry;
    __atomic_store_n(entry, (void *)create_watched, __ATOMIC_RELEASE);
  }
}

void births_ignore(void) {
  if (entry != NULL && *entry == (void *)create_watched) {
    *entry = (void *)create;
    entry = NULL;
  }
}
