#include "store.h"

#include <pthread.h>
#include <stdlib.h>

#include "list.h"

enum { PAGE_BITS = 11, BUCKETS = 1 << 15 };

#define LIVE INT64_MAX

typedef struct entry entry;

/* Puts an entry in the bucket of one page that it covers. */
typedef struct page {
  node in_bucket;
  entry *owner;
} page;

struct entry {
  int64_t id;
  uintptr_t start;
  size_t size;
  int64_t fingerprint;
  int64_t unloaded;
  copy *code;
  bool taken;
  bool missed;
  node in_copied; /* while it has its copy */
  node in_state;
  page pages[];
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static node *buckets[BUCKETS];
static queue copied = {.end = &copied.first};
static queue live = {.end = &live.first};
static queue dead = {.end = &dead.first};
static bool is_open;
static bool any_missed;
static size_t cap_bytes;
static size_t copied_bytes;
static int64_t last_id;

static node **bucket_of(uintptr_t address) { return &buckets[(address >> PAGE_BITS) % BUCKETS]; }

static entry *owner_of(node *link) { return ITEM_OF(link, page, in_bucket)->owner; }

static entry *in_state(node *link) { return ITEM_OF(link, entry, in_state); }

static size_t page_count(uintptr_t start, size_t size) {
  return ((start + size - 1) >> PAGE_BITS) - (start >> PAGE_BITS) + 1;
}

static copy *detach_copy(entry *it) {
  copy *code = it->code;
  if (code != NULL) {
    queue_remove(&copied, &it->in_copied);
    copied_bytes -= copy_size(code);
    it->code = NULL;
  }
  return code;
}

static void attach_copy(entry *it, copy *code) {
  it->code = code;
  it->missed = false;
  queue_add(&copied, &it->in_copied);
  copied_bytes += copy_size(code);
  while (copied_bytes > cap_bytes) {
    copy_free(detach_copy(ITEM_OF(copied.first, entry, in_copied)));
  }
}

static void retire(entry *it, int64_t now) {
  it->unloaded = now;
  queue_remove(&live, &it->in_state);
  queue_add(&dead, &it->in_state);
}

static void forget_dead(int64_t before) {
  while (dead.first != NULL && in_state(dead.first)->unloaded < before) {
    entry *it = in_state(dead.first);
    for (size_t i = page_count(it->start, it->size); i-- > 0;) {
      list_remove(&it->pages[i].in_bucket);
    }
    queue_remove(&dead, &it->in_state);
    copy_free(detach_copy(it));
    free(it);
  }
}

static entry *live_at(uintptr_t start) {
  for (node *link = *bucket_of(start); link != NULL; link = link->next) {
    if (owner_of(link)->start == start && owner_of(link)->unloaded == LIVE) {
      return owner_of(link);
    }
  }
  return NULL;
}

static entry *known(uintptr_t start, size_t size, int64_t fingerprint) {
  entry *it = live_at(start);
  return it != NULL && it->size == size && it->fingerprint == fingerprint ? it : NULL;
}

static entry *add(uintptr_t start, size_t size, int64_t fingerprint, int64_t now) {
  size_t pages = page_count(start, size);
  entry *it = malloc(sizeof *it + pages * sizeof(page));
  if (it == NULL) {
    return NULL;
  }
  *it = (entry){
      .id = ++last_id, .start = start, .size = size, .fingerprint = fingerprint, .unloaded = LIVE};
  queue_add(&live, &it->in_state);
  for (size_t i = 0; i < pages; i++) {
    node **bucket = bucket_of(start + (i << PAGE_BITS));
    /* Code that is overwritten is gone, whether or not the JVM has said so. */
    for (node *link = *bucket; link != NULL; link = link->next) {
      entry *other = owner_of(link);
      if (other != it && other->unloaded == LIVE && other->start < start + size &&
          start < other->start + other->size) {
        retire(other, now);
      }
    }
    it->pages[i].owner = it;
    list_insert(bucket, &it->pages[i].in_bucket);
  }
  return it;
}

void store_open(size_t cap) {
  pthread_mutex_lock(&lock);
  is_open = true;
  cap_bytes = cap;
  pthread_mutex_unlock(&lock);
}

void store_close(void) {
  pthread_mutex_lock(&lock);
  is_open = false;
  any_missed = false;
  while (live.first != NULL) {
    retire(in_state(live.first), 0);
  }
  forget_dead(LIVE);
  pthread_mutex_unlock(&lock);
}

bool store_wants(uintptr_t start, size_t size, int64_t fingerprint) {
  pthread_mutex_lock(&lock);
  entry *it = known(start, size, fingerprint);
  bool wanted = is_open && size > 0 && (it == NULL || it->missed);
  pthread_mutex_unlock(&lock);
  return wanted;
}

void store_load(uintptr_t start, size_t size, int64_t fingerprint, copy *code, int64_t now) {
  pthread_mutex_lock(&lock);
  forget_dead(now - STORE_KEEP_NANOS);
  entry *it = known(start, size, fingerprint);
  if (it == NULL && is_open && size > 0) {
    it = add(start, size, fingerprint, now);
  }
  if (it != NULL && it->code == NULL && !it->taken && code != NULL &&
      copy_size(code) <= cap_bytes) {
    attach_copy(it, code);
    code = NULL;
  }
  pthread_mutex_unlock(&lock);
  copy_free(code);
}

void store_unload(uintptr_t start, int64_t now) {
  pthread_mutex_lock(&lock);
  entry *it = live_at(start);
  if (it != NULL) {
    retire(it, now);
  }
  pthread_mutex_unlock(&lock);
}

/* The JVM reports a load some time after the code has begun to run, so only its end is a bound. */
int64_t store_find(uintptr_t address, int64_t when) {
  int64_t id = 0;
  pthread_mutex_lock(&lock);
  for (node *link = *bucket_of(address); link != NULL; link = link->next) {
    entry *it = owner_of(link);
    if (address - it->start < it->size && when <= it->unloaded && (id == 0 || it->id < id)) {
      id = it->id;
    }
  }
  pthread_mutex_unlock(&lock);
  return id;
}

copy *store_take(uintptr_t address, int64_t id) {
  copy *code = NULL;
  pthread_mutex_lock(&lock);
  for (node *link = *bucket_of(address); link != NULL; link = link->next) {
    entry *it = owner_of(link);
    if (it->id == id && !it->taken) {
      code = detach_copy(it);
      it->taken = code != NULL;
      it->missed = code == NULL && it->unloaded == LIVE;
      any_missed |= it->missed;
    }
  }
  pthread_mutex_unlock(&lock);
  return code;
}

bool store_missed(void) {
  pthread_mutex_lock(&lock);
  bool missed = any_missed;
  any_missed = false;
  pthread_mutex_unlock(&lock);
  return missed;
}

void store_list(buffer *to) {
  pthread_mutex_lock(&lock);
  for (node *link = live.first; link != NULL; link = link->next) {
    entry *it = in_state(link);
    int64_t row[] = {it->id, it->fingerprint, (int64_t)it->size};
    buffer_add(to, row, sizeof row);
  }
  pthread_mutex_unlock(&lock);
}
