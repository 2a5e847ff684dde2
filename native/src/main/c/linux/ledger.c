#include "ledger.h"

/* A tick pays this part of the debt. More would move time between a thread's lines. */
enum { INSTALMENTS = 8 };
/* Chance lets this much time go by with no tick once in 160,000 times. */
enum { OVERDUE_TICKS = 12 };
enum { FEWEST_TO_CALIBRATE = 100 };
enum { RECENT_TICKS = 512, STANDARD_ERRORS = 5 };

static int64_t larger(int64_t one, int64_t other) { return one > other ? one : other; }

int64_t ledger_random(ledger *of, int64_t bound) {
  uint64_t bits = of->random += UINT64_C(0x9E3779B97F4A7C15);
  bits = (bits ^ bits >> 32) * UINT64_C(0xD6E8FEB86659FD93);
  bits = (bits ^ bits >> 32) * UINT64_C(0xD6E8FEB86659FD93);
  return (int64_t)((bits ^ bits >> 32) % (uint64_t)bound);
}

int64_t ledger_owed(const ledger *of, scale by) {
  return of->cpu - of->settled - of->precise * by.unit;
}

int ledger_pay_ticks(ledger *of, scale by, int64_t ticked, bool has_perf) {
  int64_t owed = ledger_owed(of, by);
  int64_t due = ticked + (owed - ticked) / (INSTALMENTS * larger(1, by.unit / by.tick));
  /* Ticks may claim time that has been settled, or that perf's samples already stand for. */
  int64_t most = owed + (has_perf ? 1 : OVERDUE_TICKS) * larger(by.tick, has_perf ? 0 : by.unit);
  due = due < most ? due : most;
  int64_t samples = (larger(0, due) + ledger_random(of, by.unit)) / by.unit;
  of->settled += samples * by.unit;
  return (int)samples;
}

bool ledger_is_in_step(ledger *of, scale by, int64_t ticked) {
  of->claimed += ticked;
  int64_t used = of->cpu - of->recent_since;
  int64_t most = larger(used, of->claimed) / by.tick;
  int64_t apart = (used - of->claimed) / by.tick;
  if (most > RECENT_TICKS) {
    of->claimed /= 2;
    of->recent_since += used / 2;
  }
  return apart * apart > STANDARD_ERRORS * STANDARD_ERRORS * most;
}

bool ledger_is_overdue(int64_t owed, scale by) {
  return owed > OVERDUE_TICKS * larger(by.tick, by.unit);
}

int64_t ledger_next_period(ledger *of, scale by) {
  /* Every second one makes up for the one before. */
  bool makes_up = of->skew != 0;
  int64_t skew = makes_up ? -of->skew : ledger_random(of, by.unit / 4 + 1) - by.unit / 8;
  of->skew = makes_up ? 0 : skew;
  return by.unit + skew;
}

int64_t ledger_calibrate(scale before, int64_t in_user_code, int64_t samples) {
  return samples < FEWEST_TO_CALIBRATE ? before.unit : larger(1, in_user_code / samples);
}
