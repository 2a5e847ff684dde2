#include "ledger.h"

#include <stdlib.h>

#include "check.h"

enum { MICRO = 1000, MILLI = 1000 * MICRO, TICK = 4 * MILLI };

static const scale BY_TICKS = {TICK, TICK};

/* Runs a burst of work from a point between two ticks, and returns its samples. */
static int burst(ledger *thread, scale by, int64_t nanos, int64_t to_tick, bool *in_step) {
  int samples = 0;
  for (; to_tick < nanos; nanos -= to_tick, to_tick = TICK) {
    thread->cpu += to_tick;
    *in_step = ledger_is_in_step(thread, by, TICK);
    samples += ledger_pay_ticks(thread, by, TICK, false);
  }
  thread->cpu += nanos;
  return samples;
}

TEST(ledger_gives_long_and_short_bursts_their_shares_and_adds_up) {
  ledger thread = {.random = 1};
  ledger chance = {.random = 2};
  bool in_step = false;
  int of_long = 0;
  int of_short = 0;
  for (int i = 0; i < 100000; i++) {
    of_long += burst(&thread, BY_TICKS, 9 * MILLI, ledger_random(&chance, TICK), &in_step);
    of_short += burst(&thread, BY_TICKS, MILLI, ledger_random(&chance, TICK), &in_step);
    CHECK(!in_step);
  }
  CHECK(abs(of_long + of_short - 250000) < 10);
  CHECK(abs(of_short - 25000) < 25000 / 20);
}

TEST(ledger_adds_up_at_an_interval_of_many_ticks) {
  ledger thread = {.random = 1};
  bool in_step;
  int samples = burst(&thread, (scale){100 * MILLI, TICK}, INT64_C(1000000) * MILLI, 1, &in_step);
  CHECK(abs(samples - 10000) < 10);
}

TEST(ledger_notices_work_that_every_tick_finds_and_does_not_overpay_it) {
  ledger thread = {.random = 1};
  bool in_step = false;
  int samples = 0;
  for (int i = 0; i < 1000; i++) {
    samples += burst(&thread, BY_TICKS, MILLI, 100 * MICRO, &in_step);
  }
  CHECK(in_step && abs(samples - 250) < 12);
}

TEST(ledger_notices_work_that_no_tick_finds) {
  ledger thread = {.cpu = 3 * TICK};
  CHECK(!ledger_is_overdue(ledger_owed(&thread, BY_TICKS), BY_TICKS));
  thread.cpu = 30 * TICK;
  CHECK(ledger_is_overdue(ledger_owed(&thread, BY_TICKS), BY_TICKS));
}

TEST(ledger_pays_the_kernel_only_what_perf_has_left) {
  ledger thread = {.random = 1, .cpu = 100 * MILLI, .precise = 100};
  int samples = 0;
  for (int i = 0; i < 50; i++) {
    samples += ledger_pay_ticks(&thread, (scale){MILLI, TICK}, TICK, true);
  }
  CHECK(samples <= 4);
}

TEST(ledger_does_not_pay_again_what_has_been_settled) {
  ledger thread = {.random = 1, .cpu = 500 * TICK, .settled = 500 * TICK};
  CHECK(ledger_pay_ticks(&thread, BY_TICKS, 500 * TICK, false) <= 12);
}

TEST(ledger_varies_the_period_and_keeps_its_mean) {
  ledger thread = {.random = 1};
  for (int i = 0; i < 100; i++) {
    int64_t period = ledger_next_period(&thread, (scale){MILLI, TICK});
    CHECK(period != MILLI && llabs(period - MILLI) <= MILLI / 8);
    CHECK(period + ledger_next_period(&thread, (scale){MILLI, TICK}) == 2 * MILLI);
  }
}

TEST(ledger_calibrates_cycles_by_the_time_that_they_took) {
  /* Turbo has run a nominal millisecond of cycles in 0.6. */
  scale nominal = {MILLI, TICK};
  CHECK(ledger_calibrate(nominal, INT64_C(600) * MILLI, 1000) == 600 * MICRO);
  CHECK(ledger_calibrate(nominal, 3 * MILLI, 2) == MILLI);
}
