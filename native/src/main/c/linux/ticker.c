#define _GNU_SOURCE
#include "ticker.h"

#include <dirent.h>
#include <errno.h>
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "altstack.h"
#include "births.h"
#include "roster.h"
#include "unused.h"

/* No clock of a thread has the time that the kernel takes to end it. This is far more. */
enum { MOST_NANOS_TO_END = 250000 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static _Atomic bool running;
static _Atomic int handling;
static pace at;
static _Atomic int slot_of_descriptor[ROSTER_SLOTS];

static struct {
  int64_t began;
  _Atomic int64_t process;
  /* What threads were owed as they ended. The next one takes it over, as if it were the same. */
  int64_t legacy;
  int64_t ended; /* Since it last settled */
  int64_t cpu_of_ended;
  int64_t precise_of_ended;
  int64_t user_time_of_ended;
  int64_t of_no_thread;
  int64_t for_ending; /* Not noted yet */
  uint64_t seed;
} books;

static int own_tid(void) { return (int)syscall(SYS_gettid); }

static void take_sample(UNUSED int number, siginfo_t *signal, void *context) {
  int error = errno;
  handling++;
  bool from_perf = signal->si_code == POLL_IN && signal->si_fd >= 0 && signal->si_fd < ROSTER_SLOTS;
  member *self = roster_at(signal->si_code == SI_TIMER ? signal->si_value.sival_int
                           : from_perf                 ? slot_of_descriptor[signal->si_fd]
                                                       : 0);
  if (running && self != NULL && self->beat.tid == own_tid()) {
    pulse_beat(&self->beat, &at, signal, context);
  }
  handling--;
  errno = error;
}

static void on_signal(int number, siginfo_t *signal, void *context) {
  call_on_thread_stack(take_sample, number, signal, context);
}

/* Returns 0, or why the thread has no perf event. */
static int enrol(int tid, int64_t first_cpu) {
  member *added = first_cpu < 0 || roster_find(tid) != NULL ? NULL : roster_add(tid);
  if (added == NULL) {
    return 0;
  }
  ledger *account = &added->beat.account;
  account->random = books.seed += UINT64_C(0xD1B54A32D192ED03);
  account->cpu = account->recent_since = added->first_cpu = first_cpu;
  account->settled = first_cpu - books.legacy;
  books.legacy = 0;
  int error = pulse_open(&added->beat, &at, tid, added->slot);
  added->ticked = added->beat.ticked_in_user_code;
  if (added->beat.perf >= 0) {
    slot_of_descriptor[added->beat.perf] = added->slot;
  }
  pulse_begin(&added->beat);
  return error;
}

static void dismiss(member *gone) {
  const ledger *account = &gone->beat.account;
  pulse_close(&gone->beat);
  books.legacy += ledger_owed(account, scale_of(&at));
  books.ended++;
  books.cpu_of_ended += account->cpu - gone->first_cpu;
  books.precise_of_ended += account->precise;
  books.user_time_of_ended += gone->beat.user_time_with_perf;
  roster_remove(gone);
}

static void on_birth(void) {
  pthread_mutex_lock(&lock);
  member *known = running ? roster_find(own_tid()) : NULL;
  if (known != NULL) {
    dismiss(known); /* It may be of an earlier thread with this id. */
  }
  if (running) {
    enrol(own_tid(), 0);
  }
  pthread_mutex_unlock(&lock);
}

static void on_death(void) {
  pthread_mutex_lock(&lock);
  member *self = running ? roster_find(own_tid()) : NULL;
  if (self != NULL) {
    self->beat.account.cpu = clock_read(self->key, EXACT);
    dismiss(self);
  }
  pthread_mutex_unlock(&lock);
}

static void enrol_all(void) {
  DIR *tasks = opendir("/proc/self/task");
  for (struct dirent *task; tasks != NULL && (task = readdir(tasks)) != NULL;) {
    int tid = atoi(task->d_name);
    if (tid > 0 && roster_find(tid) == NULL) {
      enrol(tid, clock_read(tid, EXACT));
    }
  }
  if (tasks != NULL) {
    closedir(tasks);
  }
}

static void close_all(void) {
  running = false;
  births_ignore();
  while (handling > 0) {
    sched_yield();
  }
  for (member *one = NULL; (one = roster_next(one)) != NULL;) {
    dismiss(one);
  }
}

const char *ticker_start(JavaVM *vm, ticker_settings settings) {
  struct rlimit limit = {0};
  getrlimit(RLIMIT_NOFILE, &limit);
  int64_t tick = clock_tick_nanos();
  at = (pace){
      .signal = signal_take(settings.signal, on_signal),
      .perf = settings.perf,
      .perf_count = settings.perf_count,
      .unit = settings.perf == NO_PERF && tick > settings.interval ? tick : settings.interval,
      .tick = tick,
      .with_kernel = settings.with_kernel,
      .most_descriptors =
          limit.rlim_cur / 2 < ROSTER_SLOTS ? (int)limit.rlim_cur / 2 : ROSTER_SLOTS};
  if (at.signal == 0) {
    return "the program handles every signal that it could use";
  }
  pthread_mutex_lock(&lock);
  memset(&books, 0, sizeof books);
  books.began = process_nanos();
  books.seed = (uint64_t)books.began ^ (uint64_t)time(NULL) << 32;
  running = true;
  int error = enrol(own_tid(), clock_read(own_tid(), EXACT));
  const member *self = roster_find(own_tid());
  const char *failure =
      error == EACCES || error == EPERM
          ? "perf events are not allowed; try 'sysctl kernel.perf_event_paranoid=2'"
      : error != 0                           ? "perf events are unavailable"
      : self == NULL || self->beat.timer < 0 ? "CPU timers are unavailable"
                                             : NULL;
  if (failure == NULL) {
    births_watch(vm, on_birth, on_death);
    enrol_all();
  } else {
    close_all();
  }
  pthread_mutex_unlock(&lock);
  return failure;
}

/* Returns the time that it has noted, which is in the kernel unless ticks alone sample. */
static int64_t note_unplaced(int tid, int64_t nanos, bool in_kernel) {
  int64_t samples = nanos / at.unit;
  if (samples > 0 && (at.with_kernel || !in_kernel)) {
    pulse_note_unplaced(in_kernel ? IN_KERNEL : IN_STEP, tid, samples);
  }
  return samples > 0 ? samples * at.unit : 0;
}

/* It is in a long system call, and will get its samples as that returns. */
static bool awaits_tick(const member *one) {
  return tick_signals_in_kernel() && clock_read(one->key, TICKED) > one->beat.ticked;
}

static void settle(member *one) {
  ledger *account = &one->beat.account;
  int64_t ticked = clock_read(one->key, TICKED_IN_USER_CODE);
  /* A thread that blocks the signal stays unexplained. */
  bool deaf = one->beat.signals == one->signals && ticked - one->ticked > at.tick;
  one->signals = one->beat.signals;
  one->ticked = ticked;
  int64_t owed = ledger_owed(account, scale_of(&at));
  if (deaf) {
    account->settled += owed;
  } else if (ledger_is_overdue(owed, scale_of(&at)) && !awaits_tick(one)) {
    account->settled += note_unplaced(one->key, owed, one->beat.perf >= 0);
  }
}

/* Reads every thread's clock. A sample of cycles stands for what they have taken on average. */
static int64_t read_clocks(void) {
  int64_t cpu = 0;
  int64_t precise = books.precise_of_ended;
  int64_t user_time = books.user_time_of_ended;
  for (member *one = NULL; (one = roster_next(one)) != NULL;) {
    int64_t before = one->beat.account.cpu;
    int64_t now = clock_read(one->key, EXACT);
    if (now < before) {
      dismiss(one);
    } else {
      one->beat.account.cpu = now;
      cpu += now - one->first_cpu;
      precise += one->beat.account.precise;
      user_time += one->beat.user_time_with_perf;
    }
  }
  if (at.perf == PERF_CYCLES) {
    at.unit = ledger_calibrate(scale_of(&at), user_time, precise);
  }
  return cpu + books.cpu_of_ended;
}

static void settle_all(void) {
  books.process = process_nanos() - books.began;
  int64_t more = books.process - read_clocks() - books.of_no_thread;
  int64_t most = books.ended * MOST_NANOS_TO_END;
  books.of_no_thread += more;
  books.ended = 0;
  books.for_ending += more < 0 ? 0 : more < most ? more : most;
  books.for_ending -= note_unplaced(0, books.for_ending, true);
  for (member *one = NULL; (one = roster_next(one)) != NULL;) {
    settle(one);
  }
  if (ledger_is_overdue(books.legacy, scale_of(&at))) {
    books.legacy -= note_unplaced(0, books.legacy, at.perf != NO_PERF);
  }
}

int64_t ticker_settle(void) {
  pthread_mutex_lock(&lock);
  if (running) {
    settle_all();
    enrol_all();
  }
  pthread_mutex_unlock(&lock);
  return at.unit;
}

int64_t ticker_cpu_nanos(void) { return books.process; }

void ticker_drop_perf(void) {
  pthread_mutex_lock(&lock);
  at.perf = NO_PERF;
  for (member *one = NULL; (one = roster_next(one)) != NULL;) {
    pulse_drop_perf(&one->beat);
  }
  pthread_mutex_unlock(&lock);
}

void ticker_stop(void) {
  pthread_mutex_lock(&lock);
  if (running) {
    settle_all();
    close_all();
    /* With ticks alone, what is left is chance. */
    note_unplaced(ALL_THREADS, at.perf == NO_PERF ? 0 : books.legacy, true);
  }
  pthread_mutex_unlock(&lock);
}
