#define _GNU_SOURCE
#include "pulse.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stddef.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

#include "processor.h"
#include "profiler.h"
#include "system.h"
#include "virtual.h"

enum { SAMPLES_PER_PERIOD = 16, NAME_BYTES = 256 };
/* Longer than it takes to deliver a signal. */
enum { SHORTEST_PERIOD = 25000 };

/* Little-endian. See "Notes" in docs/reference/profile-format.md. */
typedef struct __attribute__((packed)) {
  uint8_t flags;
  int64_t number;
  int32_t other;
  char name[NAME_BYTES];
} note;

static int64_t count_for(const pace *at, int64_t nanos) {
  return (int64_t)((double)nanos * (double)at->perf_count / (double)at->unit);
}

static int64_t at_least_shortest(int64_t period) {
  return period < SHORTEST_PERIOD ? SHORTEST_PERIOD : period;
}

int pulse_open(pulse *self, const pace *at, int tid, int value) {
  /* With a whole period at first, a thread that lives for less would never be sampled. */
  self->period = at_least_shortest(ledger_random(&self->account, at->unit));
  self->finding_phase = true;
  self->ticked = clock_read(tid, TICKED);
  self->ticked_in_user_code = clock_read(tid, TICKED_IN_USER_CODE);
  int perf =
      at->perf == NO_PERF ? -1 : perf_open(tid, at->signal, at->perf, count_for(at, self->period));
  int error = at->perf != NO_PERF && perf < 0 ? errno : 0;
  if (perf >= at->most_descriptors) {
    perf_close(perf);
    perf = -1;
  }
  self->perf = perf;
  self->tid = tid;
  self->timer = tick_timer_open(tid, at->signal, value);
  return error;
}

void pulse_begin(pulse *self) {
  if (self->perf >= 0) {
    self->period_began = clock_read(self->tid, EXACT);
    perf_turn_on(self->perf);
  }
}

static void set_period(pulse *self, const pace *at, int64_t period) {
  self->period = period;
  perf_set_period(self->perf, count_for(at, period));
}

/* Returns whether the interrupt is a sample. */
static bool beat_of_perf(pulse *self, const pace *at) {
  ledger *account = &self->account;
  int64_t since = account->cpu - self->period_began;
  if (since < self->period / 4) {
    return false; /* It is of the period before. */
  }
  self->period_began = account->cpu;
  if (self->finding_phase && since >= 2 * self->period) {
    /* The first sample fell due in the kernel, and the next is a whole unit after that. */
    set_period(self, at, at_least_shortest(at->unit - (since - self->period) % at->unit));
    return false;
  }
  if (self->finding_phase || account->precise % SAMPLES_PER_PERIOD == 0) {
    set_period(self, at,
               self->finding_phase ? at->unit : ledger_next_period(account, scale_of(at)));
    self->finding_phase = false;
  }
  /* perf's clock runs on while a hypervisor has taken the CPU away, and the thread's does not. */
  if (at->perf == PERF_CPU_CLOCK &&
      ledger_owed(account, scale_of(at)) < -3 * at->tick - 4 * at->unit) {
    return false;
  }
  account->precise++;
  return true;
}

static bool has_slept(pulse *self) {
  struct rusage usage = {0};
  getrusage(RUSAGE_THREAD, &usage);
  bool slept = usage.ru_nvcsw != self->sleeps;
  self->sleeps = usage.ru_nvcsw;
  return slept;
}

/* Returns the samples that a tick is worth. */
static int beat_of_tick(pulse *self, const pace *at, int *flags) {
  int64_t all = clock_read(self->tid, TICKED) - self->ticked;
  int64_t user = clock_read(self->tid, TICKED_IN_USER_CODE) - self->ticked_in_user_code;
  self->ticked += all;
  self->ticked_in_user_code += user;
  bool has_perf = self->perf >= 0;
  self->user_time_with_perf += has_perf ? user : 0;
  bool in_kernel = all - user > user;
  if (has_perf && !(in_kernel && at->with_kernel)) {
    return 0;
  }
  *flags = in_kernel ? IN_KERNEL : 0;
  if (!has_perf) {
    *flags |= has_slept(self) ? AFTER_SLEEP : 0;
    *flags |= ledger_is_in_step(&self->account, scale_of(at), all) ? IN_STEP : 0;
  }
  int samples =
      ledger_pay_ticks(&self->account, scale_of(at), has_perf ? all - user : all, has_perf);
  return in_kernel && !at->with_kernel ? 0 : samples;
}

static void record(int samples, int flags, const pace *at, siginfo_t *signal, void *context) {
  note about = {.number = nano_time(), .other = (int32_t)at->tick};
  size_t name_bytes = 0;
  uintptr_t carried = samples == 0 ? 0 : virtual_thread();
  if (carried != 0) {
    bool wide;
    name_bytes = virtual_name(carried, about.name, sizeof about.name, &wide);
    flags |= VIRTUAL | (wide ? WIDE_NAME : 0);
    virtual_sample_callers(carried, signal);
  }
  ucontext_t mended;
  mend(context, &mended);
  for (; samples > 0; samples--) {
    profiler_sample(signal, &mended);
  }
  if (flags != 0) {
    about.flags = (uint8_t)flags;
    profiler_note(&about, offsetof(note, name) + name_bytes);
  }
}

void pulse_beat(pulse *self, const pace *at, siginfo_t *signal, void *context) {
  self->signals++;
  self->account.cpu = clock_read(self->tid, EXACT);
  int flags = 0;
  int samples =
      signal->si_code == SI_TIMER ? beat_of_tick(self, at, &flags) : beat_of_perf(self, at);
  if (samples > 0 || flags != 0) {
    record(samples, flags, at, signal, context);
  }
}

void pulse_drop_perf(pulse *self) {
  int perf = atomic_exchange(&self->perf, -1);
  if (perf >= 0) {
    self->account.recent_since = self->account.cpu;
    perf_close(perf);
  }
}

void pulse_close(pulse *self) {
  self->tid = 0;
  pulse_drop_perf(self);
  if (self->timer >= 0) {
    tick_timer_close(self->timer);
  }
}

void pulse_note_unplaced(int flags, int tid, int64_t samples) {
  note about = {.flags = (uint8_t)(flags | UNPLACED), .number = samples, .other = tid};
  char path[48];
  snprintf(path, sizeof path, "/proc/self/task/%d/comm", tid);
  int file = open(path, O_RDONLY | O_CLOEXEC);
  ssize_t length = file < 0 ? 0 : read(file, about.name, sizeof about.name) - 1;
  if (file >= 0) {
    close(file);
  }
  profiler_note(&about, offsetof(note, name) + (size_t)(length < 0 ? 0 : length));
}
