#define _GNU_SOURCE
#include "clocks.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>

enum { OF_THREAD = 4 };

/* The kernel's own types. Alpine does not install its headers, and each C library hides the tid. */
typedef struct {
  union sigval value;
  int signal, notify, tid, unused[11];
} timer_event;
enum { TO_THREAD = 4 };

typedef struct {
  uint32_t type, size;
  uint64_t config, period, sample_type, read_format, flags;
  uint32_t wakeup_events, unused[3];
} perf_event;
enum { HARDWARE = 0, SOFTWARE = 1, DISABLED = 1 << 0, EXCLUDE_KERNEL = 1 << 5, CLOSE_ON_EXEC = 8 };
enum { ENABLE = _IO('$', 0), DISABLE = _IO('$', 1), SET_PERIOD = _IOW('$', 4, uint64_t) };

static clockid_t clock_of(int tid, clock_kind kind) {
  return (clockid_t)(~(unsigned)tid << 3 | OF_THREAD | kind);
}

static int64_t nanos_in(struct timespec time) {
  return time.tv_sec * INT64_C(1000000000) + time.tv_nsec;
}

int64_t clock_read(int tid, clock_kind kind) {
  struct timespec time;
  return clock_gettime(clock_of(tid, kind), &time) == 0 ? nanos_in(time) : -1;
}

int64_t process_nanos(void) {
  struct timespec time = {0};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
  return nanos_in(time);
}

int64_t clock_tick_nanos(void) {
  struct timespec time;
  return clock_getres(CLOCK_MONOTONIC_COARSE, &time) == 0 ? nanos_in(time) : 10000000;
}

static bool is_ours(const char *library) {
  return strstr(library, "/libhotline.so") != NULL || strstr(library, "/hotline-attach-") != NULL ||
         (strstr(library, "/hotline-") != NULL && strstr(library, "/libasyncProfiler.so") != NULL);
}

/* A handler that any build of Hotline has left is idle. */
static bool is_free(int signal) {
  struct sigaction old;
  Dl_info library;
  return sigaction(signal, NULL, &old) == 0 &&
         (old.sa_handler == SIG_DFL || old.sa_handler == SIG_IGN ||
          (dladdr((void *)old.sa_sigaction, &library) != 0 && is_ours(library.dli_fname)));
}

int signal_take(int preferred, void (*handler)(int, siginfo_t *, void *)) {
  const int signals[] = {preferred, SIGSTKFLT, SIGPROF, SIGPWR};
  struct sigaction action = {.sa_sigaction = handler,
                             .sa_flags = SA_SIGINFO | SA_RESTART | SA_ONSTACK};
  sigaddset(&action.sa_mask,
            SIGUSR2); /* The JVM suspends a thread with it, and needs its record. */
  /* A sample of wall time would find this handler, and take a waiting thread for a running one. */
  sigaddset(&action.sa_mask, SIGVTALRM);
  for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) {
    if (is_free(signals[i]) && sigaction(signals[i], &action, NULL) == 0) {
      return signals[i];
    }
  }
  return 0;
}

/* An older kernel signals from within the tick, which would fail the system call that it met. */
static bool kernel_defers_signals(void) {
  struct utsname system;
  int major;
  int minor;
  return uname(&system) == 0 && sscanf(system.release, "%d.%d", &major, &minor) == 2 &&
         (major > 5 || (major == 5 && minor >= 9));
}

/* Not pthread_once, which would tie a library built on glibc 2.34 to that version. */
bool tick_signals_in_kernel(void) {
  static atomic_int answer = -1;
  if (answer < 0) {
    answer = kernel_defers_signals();
  }
  return answer;
}

int tick_timer_open(int tid, int signal, int value) {
  timer_event event = {.value.sival_int = value, .signal = signal, .notify = TO_THREAD, .tid = tid};
  clockid_t clock = clock_of(tid, tick_signals_in_kernel() ? TICKED : TICKED_IN_USER_CODE);
  int timer;
  if (syscall(SYS_timer_create, clock, &event, &timer) < 0) {
    return -1;
  }
  struct itimerspec at_once = {.it_value.tv_nsec = 1, .it_interval.tv_nsec = 1000};
  syscall(SYS_timer_settime, timer, 0, &at_once, NULL);
  return timer;
}

void tick_timer_close(int timer) { syscall(SYS_timer_delete, timer); }

int perf_open(int tid, int signal, perf_kind kind, int64_t period) {
  /* Cycles and the CPU's clock are each the first event of their type. */
  perf_event event = {.type = kind == PERF_CYCLES ? HARDWARE : SOFTWARE,
                      .size = sizeof event,
                      .period = (uint64_t)period,
                      .flags = DISABLED | EXCLUDE_KERNEL,
                      .wakeup_events = 1};
  int descriptor = (int)syscall(SYS_perf_event_open, &event, tid, -1, -1, CLOSE_ON_EXEC);
  struct f_owner_ex owner = {.type = F_OWNER_TID, .pid = tid};
  if (descriptor >= 0 &&
      (fcntl(descriptor, F_SETSIG, signal) < 0 || fcntl(descriptor, F_SETOWN_EX, &owner) < 0 ||
       fcntl(descriptor, F_SETFL, O_ASYNC) < 0)) {
    close(descriptor);
    return -1;
  }
  return descriptor;
}

void perf_turn_on(int descriptor) { ioctl(descriptor, ENABLE, 0); }

void perf_set_period(int descriptor, int64_t period) { ioctl(descriptor, SET_PERIOD, &period); }

void perf_close(int descriptor) {
  /* A child that has yet to call exec shares it. */
  ioctl(descriptor, DISABLE, 0);
  close(descriptor);
}
