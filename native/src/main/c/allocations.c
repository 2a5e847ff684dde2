#include "allocations.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "hash.h"
#include "methods.h"

/* A batch becomes an array on the program's heap, which may be small. */
enum { BATCH_BYTES = 64 << 10 };
enum { METHODS = 1 << 15, MOST_METHODS = METHODS / 4 * 3, NO_SLOT = -1 };

/* As many as samples can wait. The memory of those that are never handed out stays untouched. */
enum { SLOTS = 1 << 20 };

typedef struct batch {
  struct batch *next;
  buffer bytes;
} batch;

/* Never held across a call into the JVM, which may stop at a safepoint. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static uint64_t epoch;
static atomic_uint_least64_t lost;
static struct state {
  size_t cap;
  size_t held;
  batch *oldest;
  batch *newest;
  bool sealed; /* whether the newest takes no more */
  /* Those that this epoch has described, each at its number. NULL while it is closed. */
  jmethodID *methods;
  size_t method_count;
  jweak *slots;
  jint *free_slots;
  jint free_count;
  jint used_slots; /* no later one has been handed out */
} state;

static void begin_epoch(void) {
  epoch++;
  state.sealed = true;
  for (size_t i = 0; state.method_count > 0; i++) {
    state.method_count -= state.methods[i] != NULL;
    state.methods[i] = NULL;
  }
}

bool allocations_open(size_t cap, bool follows) {
  struct state fresh = {.cap = cap,
                        .methods = calloc(METHODS, sizeof(jmethodID)),
                        .slots = follows ? calloc(SLOTS, sizeof(jweak)) : NULL,
                        .free_slots = follows ? malloc(SLOTS * sizeof(jint)) : NULL};
  if (fresh.methods == NULL || (follows && (fresh.slots == NULL || fresh.free_slots == NULL))) {
    free(fresh.methods);
    free(fresh.slots);
    free(fresh.free_slots);
    return false;
  }
  pthread_mutex_lock(&lock);
  state = fresh;
  lost = 0;
  begin_epoch();
  pthread_mutex_unlock(&lock);
  return true;
}

/* Where a method is, or else where it would go. */
static size_t number_of(jmethodID id) {
  size_t at = hash_add(0, (uintptr_t)id) >> 40 & (METHODS - 1);
  while (state.methods[at] != NULL && state.methods[at] != id) {
    at = (at + 1) & (METHODS - 1);
  }
  return at;
}

/* The batch that is being filled, with room for so many bytes, or NULL. */
static buffer *room_for(size_t size) {
  if (state.sealed || state.newest->bytes.capacity - state.newest->bytes.size < size) {
    batch *fresh = state.held < state.cap ? calloc(1, sizeof *fresh) : NULL;
    if (fresh == NULL) {
      return NULL;
    }
    buffer_reserve(&fresh->bytes, BATCH_BYTES + size);
    buffer_add_number(&fresh->bytes, epoch);
    if (fresh->bytes.failed) {
      free(fresh);
      return NULL;
    }
    *(state.newest == NULL ? &state.oldest : &state.newest->next) = fresh;
    state.newest = fresh;
    state.sealed = false;
    state.held += fresh->bytes.capacity;
  }
  return &state.newest->bytes;
}

/* Returns whether the method has a number now, unless a new epoch has begun since. */
static bool introduce(jvmtiEnv *jvmti, JNIEnv *jni, jmethodID id) {
  if ((*jni)->PushLocalFrame(jni, 4) != JNI_OK) {
    (*jni)->ExceptionClear(jni);
    return false;
  }
  method *described = method_acquire(jvmti, id);
  (*jni)->PopLocalFrame(jni, NULL);
  if (described == NULL) {
    return false;
  }
  buffer description = {0};
  method_write(described, &description);
  method_release(described);

  pthread_mutex_lock(&lock);
  if (state.method_count == MOST_METHODS) {
    begin_epoch();
  }
  buffer *to = state.methods == NULL || description.failed ? NULL : room_for(description.size + 16);
  size_t number = to == NULL ? 0 : number_of(id);
  if (to != NULL && state.methods[number] == NULL) {
    state.methods[number] = id;
    state.method_count++;
    buffer_add_number(to, number + 1);
    buffer_add(to, description.bytes, description.size);
  }
  pthread_mutex_unlock(&lock);
  buffer_free(&description);
  return to != NULL;
}

/* With the lock. Returns how many of the frames have a method with a number. */
static jint write_frames(const allocation *it, jint from, buffer *to) {
  for (; from < it->depth; from++) {
    size_t number = number_of(it->frames[from].method);
    if (state.methods[number] == NULL) {
      break;
    }
    buffer_add_number(to, number);
    buffer_add_number(to, (uint64_t)(it->frames[from].location + 1));
  }
  return from;
}

/* With the lock. Returns false if there is no room. */
static bool write_sample(const allocation *it, jweak weak, const buffer *names,
                         const buffer *frames) {
  bool has_slot = state.slots != NULL && (state.free_count > 0 || state.used_slots < SLOTS);
  buffer *to = names->failed || frames->failed || (weak != NULL && !has_slot)
                   ? NULL
                   : room_for(names->size + frames->size + 80);
  if (to == NULL) {
    return false;
  }
  jint slot = NO_SLOT;
  if (weak != NULL) {
    slot = state.free_count > 0 ? state.free_slots[--state.free_count] : state.used_slots++;
    state.slots[slot] = weak;
  }
  uint64_t head[] = {0, (uint64_t)it->nanos, it->size, it->collections, (uint64_t)(slot + 1)};
  for (size_t i = 0; i < sizeof head / sizeof *head; i++) {
    buffer_add_number(to, head[i]);
  }
  buffer_add(to, names->bytes, names->size);
  buffer_add_number(to, frames->size);
  buffer_add(to, frames->bytes, frames->size);
  return true;
}

static uint64_t hash_of(const allocation *it) {
  uint64_t hash = 0;
  for (jint i = 0; i < it->depth; i++) {
    hash = hash_add(hash, (uintptr_t)it->frames[i].method);
    hash = hash_add(hash, (uint64_t)it->frames[i].location);
  }
  return hash;
}

void allocations_add(jvmtiEnv *jvmti, JNIEnv *jni, const allocation *it) {
  pthread_mutex_lock(&lock);
  bool follows = state.slots != NULL;
  pthread_mutex_unlock(&lock);
  jweak weak = follows ? (*jni)->NewWeakGlobalRef(jni, it->object) : NULL;
  buffer names = {0};
  buffer_add_string(&names, it->thread);
  buffer_add_string(&names, it->signature);
  buffer_add_number(&names, hash_of(it));
  buffer frames = {0};
  buffer_reserve(&frames, 6 * (size_t)it->depth + 10);

  bool written = false;
  uint64_t frames_epoch = 0;
  for (jint known = 0;;) {
    pthread_mutex_lock(&lock);
    if (frames_epoch != epoch) {
      frames_epoch = epoch;
      frames.size = 0;
      known = 0;
    }
    bool open = state.methods != NULL;
    known = open ? write_frames(it, known, &frames) : known;
    written = open && known == it->depth && write_sample(it, weak, &names, &frames);
    pthread_mutex_unlock(&lock);
    if (!open || known == it->depth || !introduce(jvmti, jni, it->frames[known].method)) {
      break;
    }
  }
  if (!written) {
    allocations_lose();
    if (weak != NULL) {
      (*jni)->DeleteWeakGlobalRef(jni, weak);
    }
  }
  buffer_free(&names);
  buffer_free(&frames);
}

void allocations_lose(void) { lost++; }

uint64_t allocations_lost(void) { return lost; }

buffer allocations_peek(void) {
  pthread_mutex_lock(&lock);
  state.sealed |= state.oldest == state.newest;
  buffer oldest = state.oldest == NULL ? (buffer){0} : state.oldest->bytes;
  pthread_mutex_unlock(&lock);
  return oldest;
}

/* Returns the next. */
static batch *destroy(batch *it) {
  batch *next = it->next;
  buffer_free(&it->bytes);
  free(it);
  return next;
}

void allocations_drop(void) {
  pthread_mutex_lock(&lock);
  state.held -= state.oldest->bytes.capacity;
  state.oldest = destroy(state.oldest);
  state.newest = state.oldest == NULL ? NULL : state.newest;
  pthread_mutex_unlock(&lock);
}

void allocations_forget_methods(void) {
  pthread_mutex_lock(&lock);
  begin_epoch();
  pthread_mutex_unlock(&lock);
}

/* Only the agent frees a slot, so it needs no lock to read one that it has been given. */
bool allocations_is_freed(JNIEnv *jni, jint slot) {
  return (*jni)->IsSameObject(jni, state.slots[slot], NULL);
}

void allocations_release(JNIEnv *jni, jint slot) {
  (*jni)->DeleteWeakGlobalRef(jni, state.slots[slot]);
  pthread_mutex_lock(&lock);
  state.slots[slot] = NULL;
  state.free_slots[state.free_count++] = slot;
  pthread_mutex_unlock(&lock);
}

void allocations_close(JNIEnv *jni) {
  pthread_mutex_lock(&lock);
  struct state old = state;
  state = (struct state){0};
  pthread_mutex_unlock(&lock);
  for (jint slot = 0; slot < old.used_slots; slot++) {
    if (old.slots[slot] != NULL) {
      (*jni)->DeleteWeakGlobalRef(jni, old.slots[slot]);
    }
  }
  while (old.oldest != NULL) {
    old.oldest = destroy(old.oldest);
  }
  free(old.methods);
  free(old.slots);
  free(old.free_slots);
}
