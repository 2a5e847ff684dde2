#include "sampling.h"

#include "blobs.h"
#include "natives.h"
#include "profiler.h"
#include "ticker.h"
#include "virtual.h"

/* -Xcheck:jni would complain on stdout of those of async-profiler, and of its unchecked calls. */
enum { MOST_LOCAL_REFERENCES = 65536 };

static JavaVM *vm;

static void throw_new(JNIEnv *jni, const char *name, const char *message) {
  jclass type = message == NULL ? NULL : (*jni)->FindClass(jni, name);
  if (type != NULL) {
    (*jni)->ThrowNew(jni, type, message);
  }
}

static void loadProfiler(STATIC, jint copy, jstring path) {
  const char *text = (*jni)->GetStringUTFChars(jni, path, NULL);
  if (text != NULL) {
    (*jni)->EnsureLocalCapacity(jni, MOST_LOCAL_REFERENCES);
    const char *failure = profiler_load(vm, (profiler_copy)copy, text);
    (*jni)->ReleaseStringUTFChars(jni, path, text);
    throw_new(jni, "java/lang/UnsatisfiedLinkError", failure);
  }
}

static jstring runProfiler(STATIC, jint copy, jstring command) {
  const char *text = (*jni)->GetStringUTFChars(jni, command, NULL);
  if (text == NULL) {
    return NULL;
  }
  buffer answer = {0};
  (*jni)->EnsureLocalCapacity(jni, MOST_LOCAL_REFERENCES);
  const char *failure = profiler_execute(jni, (profiler_copy)copy, text, &answer);
  (*jni)->ExceptionCheck(jni);
  (*jni)->ReleaseStringUTFChars(jni, command, text);
  buffer_add(&answer, "", 1);
  jstring result = NULL;
  if (failure != NULL) {
    throw_new(jni, "java/lang/IllegalStateException", failure);
  } else {
    result = (*jni)->NewStringUTF(jni, answer.failed ? "" : (const char *)answer.bytes);
  }
  buffer_free(&answer);
  return result;
}

static void aimProfiler(STATIC, jint copy) { profiler_aim((profiler_copy)copy); }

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
    METHOD(loadProfiler, "(ILjava/lang/String;)V"),
    METHOD(runProfiler, "(ILjava/lang/String;)Ljava/lang/String;"),
    METHOD(aimProfiler, "(I)V"),
    METHOD(startTicker, "(IJJZI)V"),
    METHOD(settleTicker, "()J"),
    METHOD(tickerCpuNanos, "()J"),
    METHOD(tickNanos, "()J"),
    METHOD(dropPerf, "()V"),
    METHOD(stopTicker, "()V"),
};

void sampling_bind(JNIEnv *jni, jclass type) {
  (*jni)->GetJavaVM(jni, &vm);
  (*jni)->RegisterNatives(jni, type, METHODS, sizeof METHODS / sizeof *METHODS);
}
