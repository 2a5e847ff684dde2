#include "store.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/queue.h>

enum { PAGE_BITS = 11, BUCKETS = 1 << 15 };

#define LIVE INT64_MAX

typedef struct entry entry;

/* Puts an entry in the bucket of one page that it covers. */
typedef struct page {
  LIST_ENTRY(page) in_bucket;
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
  TAILQ_ENTRY(entry) in_copied; /* while it has its copy */
  TAILQ_ENTRY(entry) in_state;
  page pages[];
};

TAILQ_HEAD(entries, entry);

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static LIST_HEAD(bucket, page) buckets[BUCKETS];
static struct entries copied = TAILQ_HEAD_INITIALIZER(copied);
static struct entries live = TAILQ_HEAD_INITIALIZER(live);
static struct entries dead = TAILQ_HEAD_INITIALIZER(dead);
static bool is_open;
static bool any_missed;
static size_t cap_bytes;
static size_t copied_bytes;
static int64_t last_id;

static struct bucket *bucket_of(uintptr_t address) {
  return &buckets[(address >> PAGE_BITS) % BUCKETS];
}

static size_t page_count(uintptr_t start, size_t size) {
  return ((start + size - 1) >> PAGE_BITS) - (start >> PAGE_BITS) + 1;
}

static copy *detach_copy(entry *it) {
  copy *code = it->code;
  if (code != NULL) {
    TAILQ_REMOVE(&copied, it, in_copied);
    copied_bytes -= copy_size(code);
    it->code = NULL;
  }
  return code;
}

static void attach_copy(entry *it, copy *code) {
  it->code = code;
  it->missed = false;
  TAILQ_INSERT_TAIL(&copied, it, in_copied);
  copied_bytes += copy_size(code);
  while (copied_bytes > cap_bytes) {
    copy_free(detach_copy(TAILQ_FIRST(&copied)));
  }
}

static void retire(entry *it, int64_t now) {
  it->unloaded = now;
  TAILQ_REMOVE(&live, it, in_state);
  TAILQ_INSERT_TAIL(&dead, it, in_state);
}

static void forget_dead(int64_t before) {
  for (entry *it; (it = TAILQ_FIRST(&dead)) != NULL && it->unloaded < before;) {
    for (size_t i = page_count(it->start, it->size); i-- > 0;) {
      LIST_REMOVE(&it->pages[i], in_bucket);
    }
    TAILQ_REMOVE(&dead, it, in_state);
    copy_free(detach_copy(it));
    free(it);
  }
}

static entry *live_at(uintptr_t start) {
  page *link;
  LIST_FOREACH(link, bucket_of(start), in_bucket) {
    if (link->owner->start == start && link->owner->unloaded == LIVE) {
      return link->owner;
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
  TAILQ_INSERT_TAIL(&live, it, in_state);
  for (size_t i = 0; i < pages; i++) {
    struct bucket *bucket = bucket_of(start + (i << PAGE_BITS));
    /* Code that is overwritten is gone, whether or not the JVM has said so. */
    page *link;
    LIST_FOREACH(link, bucket, in_bucket) {
      entry *other = link->owner;
      if (other != it && other->unloaded == LIVE && other->start < start + size &&
          start < other->start + other->size) {
        retire(other, now);
      }
    }
    it->pages[i].owner = it;
    LIST_INSERT_HEAD(bucket, &it->pages[i], in_bucket);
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
  while (!TAILQ_EMPTY(&live)) {
    retire(TAILQ_FIRST(&live), 0);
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
  page *link;
  LIST_FOREACH(link, bucket_of(address), in_bucket) {
    entry *it = link->owner;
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
  page *link;
  LIST_FOREACH(link, bucket_of(address), in_bucket) {
    entry *it = link->owner;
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
  entry *it;
  TAILQ_FOREACH(it, &live, in_state) {
    int64_t row[] = {it->id, it->fingerprint, (int64_t)it->size};
    buffer_add(to, row, sizeof row);
  }
  pthread_mutex_unlock(&lock);
}
