/* The interrupts of one thread, and what each of them records. */
#ifndef HOTLINE_PULSE_H
#define HOTLINE_PULSE_H

#include <signal.h>

#include "clocks.h"
#include "ledger.h"

typedef struct {
  int signal;
  perf_kind perf;
  int64_t perf_count; /* perf's nanoseconds or cycles for a sample */
  _Atomic int64_t unit;
  int64_t tick;
  bool with_kernel;
  int most_descriptors;
} pace;

typedef struct {
  _Atomic int tid; /* 0 if it is closed */
  int timer;
  _Atomic int perf; /* -1 if ticks alone sample it */
  ledger account;
  _Atomic int64_t signals;
  _Atomic int64_t ticked;
  _Atomic int64_t user_time_with_perf;
  /* The rest is the signal handler's. */
  bool finding_phase;
  int64_t period;
  int64_t period_began;
  int64_t ticked_in_user_code;
  long sleeps;
} pulse;

/* What a note says about the samples that a thread has just recorded. */
enum { IN_KERNEL = 1, AFTER_SLEEP = 2, IN_STEP = 4, UNPLACED = 8, VIRTUAL = 16, WIDE_NAME = 32 };

static inline scale scale_of(const pace *at) { return (scale){at->unit, at->tick}; }

/*
 * Makes its sources. A tick's signal carries the value. The account has to be up to date, and
 * nothing is sampled before pulse_begin. Returns 0, or why there is no perf event.
 */
int pulse_open(pulse *self, const pace *at, int tid, int value);

void pulse_begin(pulse *self);

/* On the thread itself, from the signal handler. */
void pulse_beat(pulse *self, const pace *at, siginfo_t *signal, void *context);

/* Ticks alone sample it from now. */
void pulse_drop_perf(pulse *self);

void pulse_close(pulse *self);

/* In the place of a thread's id, for what is left of the whole recording. */
enum { ALL_THREADS = -1 };

/* Notes samples of a thread that have no stack. */
void pulse_note_unplaced(int flags, int tid, int64_t samples);

#endif
