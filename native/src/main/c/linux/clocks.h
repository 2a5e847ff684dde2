/* The kernel's clocks of one thread, and the two sources that interrupt it. */
#ifndef HOTLINE_CLOCKS_H
#define HOTLINE_CLOCKS_H

#include <signal.h>
#include <stdbool.h>
#include <stdint.h>

/* The first two go up by a tick whenever one finds the thread running. */
typedef enum { TICKED, TICKED_IN_USER_CODE, EXACT } clock_kind;

typedef enum { NO_PERF, PERF_CPU_CLOCK, PERF_CYCLES } perf_kind;

/* Nanoseconds, or -1 if the thread has ended. */
int64_t clock_read(int tid, clock_kind kind);

int64_t process_nanos(void);

int64_t clock_tick_nanos(void);

/* Handles that signal, or another that the program does not, and returns it or 0. */
int signal_take(int preferred, void (*handler)(int, siginfo_t *, void *));

/*
 * Has each tick that finds the thread running send it a signal, which carries the value. The signal
 * arrives as the thread returns to user code. Returns the timer, or -1.
 */
int tick_timer_open(int tid, int signal, int value);

/* Whether that includes the ticks that find it in the kernel. */
bool tick_signals_in_kernel(void);

void tick_timer_close(int timer);

/* An event that is off, and will signal the thread in user code. Returns -1 with errno set. */
int perf_open(int tid, int signal, perf_kind kind, int64_t period);

void perf_turn_on(int descriptor);

/* It counts from now. */
void perf_set_period(int descriptor, int64_t period);

void perf_close(int descriptor);

#endif
