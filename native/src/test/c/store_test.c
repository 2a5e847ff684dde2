#include "store.h"

#include <pthread.h>

#include "check.h"
#include "fake_jvm.h"

enum { A = 0x100000, B = 0x200000, C = 0x300000, SIZE = 5000, ROOMY = 1 << 20, THREADS = 4 };

static fake_method one = {.name = "one", .length = 3, .line = 1};
static fake_method two = {.name = "two", .length = 3, .line = 2};

/* As the library's callback does. Returns the id. */
static int64_t load(uintptr_t start, jint size, fake_method *method, int64_t now) {
  if (store_wants(start, (size_t)size, (intptr_t)method)) {
    store_load(start, (size_t)size, (intptr_t)method, plain_copy(method, size), now);
  }
  return store_find(start, now + 1);
}

/* Whether the store had the copy, which has to be of this method. */
static bool take(uintptr_t address, int64_t id, const fake_method *method) {
  copy *code = store_take(address, id);
  if (code == NULL) {
    return false;
  }
  buffer written = {0};
  copy_write(code, &written);
  reader in = {.from = &written};
  CHECK(read_number(&in) == 1);
  expect_method(&in, method);
  buffer_free(&written);
  copy_free(code);
  return true;
}

TEST(store_finds_code_by_each_of_its_addresses_and_no_other) {
  store_open(ROOMY);
  int64_t id = load(A + 7, SIZE, &one, 10);
  for (uintptr_t at = A; at < A + 2 * SIZE; at++) {
    CHECK(store_find(at, 10) == (at >= A + 7 && at < A + 7 + SIZE ? id : 0));
  }
  CHECK(take(A + SIZE, id, &one));
  CHECK(!take(A + SIZE, id, &one) && !store_missed());
  store_close();
}

TEST(store_tells_the_users_of_one_address_apart_by_time) {
  store_open(ROOMY);
  int64_t first = load(A, SIZE, &one, 10);
  store_unload(A, 20);
  CHECK(store_find(A, 21) == 0);
  int64_t second = load(A, SIZE, &two, 30);
  CHECK(first != second);
  CHECK(store_find(A, 5) == first && store_find(A, 20) == first);
  CHECK(store_find(A, 25) == second);
  CHECK(take(A, first, &one) && take(A, second, &two));
  store_close();
}

TEST(store_ends_the_life_of_code_that_is_overwritten_unannounced) {
  store_open(ROOMY);
  int64_t first = load(A, SIZE, &one, 10);
  int64_t second = load(A + SIZE - 1, SIZE, &two, 20);
  CHECK(store_find(A, 15) == first && store_find(A, 25) == 0);
  CHECK(second != first && store_find(A + SIZE - 1, 25) == second);
  store_close();
}

TEST(store_forgets_unloaded_code_after_a_while) {
  store_open(ROOMY);
  int64_t id = load(A, SIZE, &one, 10);
  store_unload(A, 20);
  load(B, SIZE, &two, 20 + STORE_KEEP_NANOS);
  CHECK(store_find(A, 15) == id);
  load(C, SIZE, &two, 21 + STORE_KEEP_NANOS);
  CHECK(store_find(A, 15) == 0);
  store_close();
}

TEST(store_drops_the_oldest_copy_at_its_cap_and_a_replay_brings_it_back) {
  store_open(SIZE * 5 / 2);
  int64_t oldest = load(A, SIZE, &one, 1);
  int64_t middle = load(B, SIZE, &two, 2);
  load(C, SIZE, &two, 3);
  CHECK(!store_wants(A, SIZE, (intptr_t)&one));
  CHECK(!take(A, oldest, &one) && take(B, middle, &two));
  CHECK(store_missed() && !store_missed());
  CHECK(!store_wants(B, SIZE, (intptr_t)&two) && !store_wants(C, SIZE, (intptr_t)&two));
  CHECK(load(A, SIZE, &one, 4) == oldest && take(A, oldest, &one));
  store_close();
}

TEST(store_gives_up_no_copy_for_one_that_cannot_fit) {
  store_open(SIZE * 2);
  int64_t small = load(A, SIZE, &one, 1);
  int64_t huge = load(B, SIZE * 3, &two, 2);
  CHECK(huge != 0 && !take(B, huge, &two) && take(A, small, &one));
  store_close();
}

TEST(store_takes_nothing_if_it_is_closed_during_a_load) {
  store_open(ROOMY);
  CHECK(store_wants(A, SIZE, (intptr_t)&one));
  copy *made = plain_copy(&one, SIZE);
  store_close();
  store_load(A, SIZE, (intptr_t)&one, made, 1);
  CHECK(store_find(A, 1) == 0 && !store_wants(A, SIZE, (intptr_t)&one));
}

TEST(store_frees_the_copy_if_it_has_no_memory_for_the_entry) {
  store_open(ROOMY);
  copy *made = plain_copy(&one, SIZE);
  fail_allocations_after(0);
  store_load(A, SIZE, (intptr_t)&one, made, 1);
  CHECK(store_find(A, 1) == 0);
  store_close();
}

TEST(store_stays_bounded_over_a_million_loads_and_unloads) {
  enum { PLACES = 4096, PER_KEEP = 2000 };
  size_t before = heap_in_use();
  store_open(1 << 16);
  for (int64_t i = 0; i < 1000000; i++) {
    int64_t now = i * (STORE_KEEP_NANOS / PER_KEEP);
    CHECK(load(A + (uintptr_t)(i % PLACES) * 512, 40, i % 3 == 0 ? &one : &two, now) != 0);
    store_unload(A + (uintptr_t)((i + PLACES - 100) % PLACES) * 512, now);
    CHECK(i % 1000 != 0 || heap_in_use() - before < ROOMY);
  }
  store_close();
}

static atomic_int taken;
static atomic_int running;
static atomic_long clock_nanos;

/* Each thread has addresses of its own, and all share the methods and the cap. */
static void *churn(void *base) {
  for (int i = 0; i < 10000; i++) {
    uintptr_t start = (uintptr_t)base + (uintptr_t)(i % 50) * 1024;
    fake_method *method = i % 3 == 0 ? &one : &two;
    int64_t id = load(start, 1000, method, clock_nanos += 100000000);
    taken += i % 2 == 0 && take(start, id, method);
    store_unload(start, clock_nanos);
  }
  running--;
  return NULL;
}

TEST(store_serves_many_threads_while_it_is_closed_and_opened) {
  pthread_t threads[THREADS];
  store_open(1 << 15);
  running = THREADS;
  for (uintptr_t i = 0; i < THREADS; i++) {
    CHECK(pthread_create(&threads[i], NULL, churn, (void *)(A * (i + 1))) == 0);
  }
  while (running > 0) {
    nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    store_close();
    store_open(1 << 15);
  }
  for (size_t i = 0; i < THREADS; i++) {
    CHECK(pthread_join(threads[i], NULL) == 0);
  }
  CHECK(taken > 0);
  store_close();
}

TEST(store_lists_the_code_that_is_loaded) {
  store_open(0);
  load(A, SIZE, &one, 10);
  int64_t kept = load(B, 77, &two, 10);
  store_unload(A, 20);
  buffer listed = {0};
  store_list(&listed);
  int64_t row[] = {kept, (intptr_t)&two, 77};
  CHECK(listed.size == sizeof row);
  expect_bytes(&(reader){.from = &listed}, row, sizeof row);
  buffer_free(&listed);
  store_close();
}
