#include "spacing.h"

#include "check.h"

enum { MEAN = 1 << 19, TRIES = 200000 };

/* Within four standard errors. */
static void expect_share(int hits, double chance) {
  double off = hits - TRIES * chance;
  CHECK(off * off < 16 * TRIES * chance * (1 - chance));
}

static void expect_chance(uint64_t size, double chance) {
  spacing it = spacing_from(0, MEAN, size);
  int hits = 0;
  for (uint64_t i = 1; i <= TRIES; i++) {
    hits += spacing_reached(&it, i * size);
  }
  expect_share(hits, chance);
}

TEST(spacing_gives_an_object_the_chance_of_its_size) {
  expect_chance(MEAN / 100, 0.009949);
  expect_chance(MEAN, 0.632121);
  expect_chance(3 * MEAN, 0.950213);
}

TEST(spacing_of_threads_with_seeds_in_a_row_is_independent) {
  int hits = 0;
  for (uint64_t seed = 0; seed < TRIES; seed++) {
    spacing it = spacing_from(1000, MEAN, seed);
    hits += spacing_reached(&it, 1000 + MEAN / 4);
  }
  expect_share(hits, 0.221199);
}

TEST(spacing_is_not_moved_by_early_calls) {
  spacing it = spacing_from(0, MEAN, 1);
  uint64_t next = it.next;
  uint64_t allocated = 0;
  for (int calls = 0; allocated < next; calls++) {
    CHECK(calls < 30 && !spacing_reached(&it, allocated));
    CHECK(spacing_countdown(&it, allocated, 25) == next - allocated);
    allocated += spacing_countdown(&it, allocated, 17);
  }
  CHECK(!spacing_reached(&it, next) && spacing_reached(&it, next + 1));
}

TEST(spacing_begins_anew_when_the_count_goes_far_back) {
  spacing it = spacing_from(1000ULL * MEAN, MEAN, 1);
  CHECK(!spacing_reached(&it, 0));
  CHECK(spacing_countdown(&it, 0, 25) <= 40ULL * MEAN);
}
