/*
 * Interrupts every thread of the process as it uses CPU time, and has async-profiler record its
 * stack. async-profiler's own timers miss brief threads and the kernel's time, or fail system
 * calls.
 */
#ifndef HOTLINE_TICKER_H
#define HOTLINE_TICKER_H

#include <jni.h>

#include "clocks.h"

typedef struct {
  perf_kind perf;
  int64_t interval;
  int64_t perf_count;
  bool with_kernel;
  int signal; /* The one that it prefers */
} ticker_settings;

/* Returns NULL, or the reason why it cannot. */
const char *ticker_start(JavaVM *vm, ticker_settings settings);

/*
 * Finds the threads that the JVM has not started, and notes the time that no interrupt will find.
 * Returns the nanoseconds that a sample stands for.
 */
int64_t ticker_settle(void);

/* The CPU time of the process from the start until it last settled. */
int64_t ticker_cpu_nanos(void);

/* Frees the descriptors. Ticks alone sample from now. */
void ticker_drop_perf(void);

/* Settles for the last time. No signal handler is at work once it returns. */
void ticker_stop(void);

#endif
