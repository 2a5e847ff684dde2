#include "check.h"
#include "fake_jvm.h"
#include "stubs.h"

TEST(buffer_keeps_its_bytes_as_it_grows_and_is_trimmed) {
  buffer it = {0};
  buffer_trim(&it);
  for (uint64_t i = 0; i < 10000; i++) {
    buffer_add_number(&it, i * i * i * i);
    buffer_add_string(&it, i % 2 == 0 ? "" : "odd");
  }
  buffer_trim(&it);
  CHECK(it.capacity == it.size);
  reader in = {.from = &it};
  for (int64_t i = 0; i < 10000; i++) {
    CHECK(read_number(&in) == i * i * i * i);
    expect_string(&in, i % 2 == 0 ? "" : "odd");
  }
  CHECK(in.at == it.size);
  buffer_free(&it);
}

TEST(buffer_takes_nothing_more_once_memory_has_run_out) {
  static const char large[1000];
  buffer it = {0};
  buffer_add_number(&it, 1);
  fail_allocations_after(0);
  buffer_add(&it, large, sizeof large);
  fail_allocations_after(-1);
  buffer_add_number(&it, 2);
  CHECK(it.failed && it.size == 1);
  buffer_free(&it);
}

TEST(stubs_are_handed_over_once_and_capped) {
  int64_t address = 0x1234;
  stubs_add(NULL, 1);
  for (int i = 0; i < 200000; i++) {
    stubs_add("arraycopy", (uintptr_t)address);
  }
  buffer taken = stubs_take();
  reader in = {.from = &taken};
  CHECK(read_number(&in) == address);
  expect_string(&in, "arraycopy");
  CHECK(taken.size < 2 << 20);
  CHECK(stubs_take().size == 0);
  buffer_free(&taken);
}
