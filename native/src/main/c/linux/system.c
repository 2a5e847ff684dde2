#include "system.h"

#include <time.h>

#include "blobs.h"
#include "bridge.h"
#include "ticker.h"
#include "virtual.h"

static JavaVM *vm;

int64_t nano_time(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * INT64_C(1000000000) + time.tv_nsec;
}

static void startTicker(STATIC, jint perf, jlong interval, jlong count, jboolean with_kernel,
                        jint signal) {
  ticker_settings settings = {(perf_kind)perf, interval, count, with_kernel, signal};
  (*jni)->EnsureLocalCapacity(jni, MOST_LOCAL_REFERENCES);
  blobs_prepare(vm);
  virtual_prepare(vm, jni);
  throw_new(jni, "java/lang/IllegalStateException", ticker_start(vm, settings));
}

static jlong settleTicker(STATIC) { return ticker_settle(); }

static jlong tickerCpuNanos(STATIC) { return ticker_cpu_nanos(); }

static jlong tickNanos(STATIC) { return clock_tick_nanos(); }

static void dropPerf(STATIC) { ticker_drop_perf(); }

static void stopTicker(STATIC) { ticker_stop(); }

static const JNINativeMethod METHODS[] = {
    METHOD(startTicker, "(IJJZI)V"), METHOD(settleTicker, "()J"), METHOD(tickerCpuNanos, "()J"),
    METHOD(tickNanos, "()J"),        METHOD(dropPerf, "()V"),     METHOD(stopTicker, "()V"),
};

void system_bind(JNIEnv *jni, jclass type) {
  (*jni)->GetJavaVM(jni, &vm);
  (*jni)->RegisterNatives(jni, type, METHODS, sizeof METHODS / sizeof *METHODS);
}

void system_leave(void) { ticker_stop(); }
