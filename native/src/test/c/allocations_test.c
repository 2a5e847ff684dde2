#include "allocations.h"

#include <pthread.h>

#include "check.h"
#include "fake_jvm.h"

enum { PLENTY = 1 << 24 };

static fake_method run = {.name = "run", .length = 9, .line = 40};

static void add(fake_object *object, fake_method *method) {
  jvmtiFrameInfo frames[] = {{id_of(method), 7}, {id_of(method), -1}};
  allocation it = {(jobject)(void *)object, 5, 64, 3, "main", "[B", frames, 2};
  allocations_add(fake_jvmti, fake_jni, &it);
}

/* Returns its number. */
static int64_t expect_introduction(reader *in, const fake_method *method) {
  int64_t number = read_number(in) - 1;
  CHECK(number >= 0);
  expect_method(in, method);
  return number;
}

static void expect_sample(reader *in, int64_t slot, int64_t method) {
  int64_t head[] = {0, 5, 64, 3, slot + 1};
  for (size_t i = 0; i < sizeof head / sizeof *head; i++) {
    CHECK(read_number(in) == head[i]);
  }
  expect_string(in, "main");
  expect_string(in, "[B");
  read_number(in);
  size_t length = (size_t)read_number(in);
  size_t end = in->at + length;
  CHECK(read_number(in) == method && read_number(in) == 8);
  CHECK(read_number(in) == method && read_number(in) == 0);
  CHECK(in->at == end);
}

TEST(allocations_describe_a_method_once_in_each_epoch) {
  CHECK(allocations_open(PLENTY, false));
  int64_t last_epoch = -1;
  for (int round = 0; round < 2; round++) {
    add(NULL, &run);
    add(NULL, &run);
    buffer batch = allocations_peek();
    reader in = {.from = &batch};
    int64_t epoch = read_number(&in);
    CHECK(epoch != last_epoch);
    last_epoch = epoch;
    int64_t number = expect_introduction(&in, &run);
    expect_sample(&in, -1, number);
    expect_sample(&in, -1, number);
    CHECK(in.at == batch.size);
    allocations_drop();
    allocations_forget_methods();
    run.line++;
  }
  CHECK(allocations_peek().size == 0 && allocations_lost() == 0);
  allocations_close(fake_jni);
}

TEST(allocations_follow_objects_until_their_slots_are_released) {
  fake_object objects[3] = {0};
  CHECK(allocations_open(PLENTY, true));
  add(&objects[0], &run);
  add(&objects[1], &run);
  objects[0].freed = true;
  CHECK(allocations_is_freed(fake_jni, 0) && !allocations_is_freed(fake_jni, 1));
  allocations_release(fake_jni, 0);
  add(&objects[2], &run);
  CHECK(!allocations_is_freed(fake_jni, 0));
  allocations_close(fake_jni);
  add(&objects[2], &run);
}

TEST(allocations_are_lost_and_counted_while_too_many_wait) {
  fake_object object = {0};
  CHECK(allocations_open(1, true));
  for (int i = 0; i < 10000; i++) {
    add(&object, &run);
  }
  uint64_t lost = allocations_lost();
  CHECK(lost > 0 && lost < 10000);
  allocations_peek();
  allocations_drop();
  add(&object, &run);
  CHECK(allocations_lost() == lost);
  allocations_close(fake_jni);
}

TEST(allocations_go_on_through_more_methods_than_have_numbers) {
  enum { MANY = 40000 };
  static fake_method many[MANY];
  CHECK(allocations_open(PLENTY, false));
  for (int i = 0; i < MANY; i++) {
    many[i].name = "one";
    add(NULL, &many[i]);
  }
  CHECK(allocations_lost() == 0);
  allocations_close(fake_jni);
}

TEST(allocations_leak_nothing_when_memory_runs_out) {
  fake_object object = {0};
  bool has_lost = false;
  for (int allowed = 0; allowed < 20; allowed++) {
    fail_allocations_after(allowed);
    if (allocations_open(PLENTY, true)) {
      add(&object, &run);
      has_lost |= allocations_lost() == 1;
      allocations_close(fake_jni);
    }
  }
  fail_allocations_after(-1);
  CHECK(has_lost && allocations_lost() == 0);
}

static void *keep_adding(void *object) {
  for (int i = 0; i < 20000; i++) {
    add(object, &run);
  }
  return NULL;
}

TEST(allocations_may_be_drained_and_closed_while_threads_add) {
  fake_object object = {0};
  pthread_t threads[2];
  CHECK(allocations_open(PLENTY, true));
  for (size_t i = 0; i < 2; i++) {
    CHECK(pthread_create(&threads[i], NULL, keep_adding, &object) == 0);
  }
  for (int round = 0; round < 200; round++) {
    if (allocations_peek().size > 0) {
      allocations_drop();
    }
    allocations_forget_methods();
    if (round % 10 == 0) {
      allocations_close(fake_jni);
      CHECK(allocations_open(PLENTY, round % 20 == 0));
    }
  }
  allocations_close(fake_jni);
  for (size_t i = 0; i < 2; i++) {
    pthread_join(threads[i], NULL);
  }
}
