/*
 * Decides how many samples each interrupt of one thread is worth, so that they add up to its CPU
 * time. Times are nanoseconds. It makes no system call, and a signal handler may use it.
 *
 * A perf event interrupts only user code, since its signal would fail a system call. The kernel's
 * tick stands for the rest: for time in the kernel, or for all time where there is no perf event.
 */
#ifndef HOTLINE_LEDGER_H
#define HOTLINE_LEDGER_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
  int64_t unit; /* The time that one sample stands for */
  int64_t tick;
} scale;

typedef struct {
  uint64_t random;
  _Atomic int64_t cpu;     /* The thread's CPU time when it was last read */
  _Atomic int64_t settled; /* That part of it which is paid for, other than by perf's samples */
  _Atomic int64_t precise; /* perf's samples */
  /* Recent CPU time, and what ticks have claimed of it. */
  int64_t recent_since;
  int64_t claimed;
  int64_t skew; /* How far the period is from the unit */
} ledger;

/* Below the bound, which is positive. */
int64_t ledger_random(ledger *of, int64_t bound);

/* The CPU time that no sample stands for yet. It is negative where samples are ahead. */
int64_t ledger_owed(const ledger *of, scale by);

/* The samples for ticks that have found the thread at work for this long. */
int ledger_pay_ticks(ledger *of, scale by, int64_t ticked, bool has_perf);

/* Whether ticks find the thread far more or less often than its CPU time would have them. */
bool ledger_is_in_step(ledger *of, scale by, int64_t ticked);

/* Whether so much is owed that chance will not make it good. */
bool ledger_is_overdue(int64_t owed, scale by);

/* The time of a sample of cycles, which the frequency of the processor does not tell. */
int64_t ledger_calibrate(scale before, int64_t in_user_code, int64_t samples);

/* A period for perf's next samples. They vary, so that no loop stays in step with them. */
int64_t ledger_next_period(ledger *of, scale by);

#endif
