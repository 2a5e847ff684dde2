#define _GNU_SOURCE
#include "profiler.h"

#include <dlfcn.h>
#include <jvmti.h>
#include <string.h>
#include <sys/time.h>

#include "flags.h"
#include "system.h"
#include "unused.h"

typedef const char *execute_function(const char *command, void (*write)(const char *, size_t));
typedef struct jvmtiInterface_1_ function_table;

/*
 * All that it enables but the event for stubs, which are few. It could catch up on those only by
 * hearing of them all again, and would keep them twice.
 */
static const jvmtiEvent EVENTS[] = {JVMTI_EVENT_CLASS_LOAD, JVMTI_EVENT_CLASS_PREPARE,
                                    JVMTI_EVENT_GARBAGE_COLLECTION_FINISH, JVMTI_EVENT_VM_DEATH};

typedef struct {
  jvmtiEnv *environment;
  execute_function *execute;
  const char *(*emit)(int type, const void *bytes, size_t size);
  void (*_Atomic record)(int, siginfo_t *, void *);
  /* It replaces two functions in the table that all agents share. */
  function_table without_it;
  function_table with_it;
} loaded_copy;

static JavaVM *real_vm;
static loaded_copy copies[2];
static loaded_copy *loading;
static loaded_copy *_Atomic aimed = &copies[MAIN];
static bool hooked;
static buffer *answered;

/* Only the holder of an environment can turn its events off, so it gets this for its JVM. */
static jint JNICALL get_env(UNUSED JavaVM *vm, void **environment, jint version) {
  jint result = (*real_vm)->GetEnv(real_vm, environment, version);
  if (result == JNI_OK &&
      (version & JVMTI_VERSION_MASK_INTERFACE_TYPE) == JVMTI_VERSION_INTERFACE_JVMTI &&
      loading->environment == NULL) {
    loading->environment = *environment;
    loading->without_it = **loading->environment;
  }
  return result;
}

static jint JNICALL attach_daemon(UNUSED JavaVM *vm, void **jni, void *arguments) {
  return (*real_vm)->AttachCurrentThreadAsDaemon(real_vm, jni, arguments);
}

static jint JNICALL attach(UNUSED JavaVM *vm, void **jni, void *arguments) {
  return (*real_vm)->AttachCurrentThread(real_vm, jni, arguments);
}

static jint JNICALL detach(UNUSED JavaVM *vm) { return (*real_vm)->DetachCurrentThread(real_vm); }

static const struct JNIInvokeInterface_ STAND_IN_FUNCTIONS = {
    .GetEnv = get_env,
    .AttachCurrentThread = attach,
    .AttachCurrentThreadAsDaemon = attach_daemon,
    .DetachCurrentThread = detach};
static JavaVM stand_in = &STAND_IN_FUNCTIONS;

static void set_hooks(const loaded_copy *of, bool on) {
  jvmtiEnv *jvmti = of->environment;
  for (size_t i = 0; i < sizeof EVENTS / sizeof *EVENTS; i++) {
    (*jvmti)->SetEventNotificationMode(jvmti, on ? JVMTI_ENABLE : JVMTI_DISABLE, EVENTS[i], NULL);
  }
  const function_table *from = on ? &of->without_it : &of->with_it;
  const function_table *to = on ? &of->with_it : &of->without_it;
  /* Where another agent has replaced them since, its functions stay. */
  function_table *shared = (function_table *)*jvmti;
  if (shared->RedefineClasses == from->RedefineClasses &&
      shared->RetransformClasses == from->RetransformClasses) {
    shared->RedefineClasses = to->RedefineClasses;
    shared->RetransformClasses = to->RetransformClasses;
  }
}

const char *profiler_load(JavaVM *vm, profiler_copy which, const char *path) {
  /* It marks this flag as the user's, which would silence the JVM's warning about other agents. */
  flag dynamic_agents = flag_find(vm, "EnableDynamicAgentLoading");
  void *library = dlopen(path, RTLD_NOW);
  flag_restore(dynamic_agents);
  if (library == NULL) {
    return dlerror();
  }
  jint (*on_load)(JavaVM *, void *) = dlsym(library, "JNI_OnLoad");
  real_vm = vm;
  loading = &copies[which];
  if (on_load == NULL || on_load(&stand_in, NULL) == 0 || loading->environment == NULL) {
    return "it does not support this JVM";
  }
  loading->with_it = **loading->environment;
  if (which == MAIN) {
    hooked = true;
  } else {
    set_hooks(loading, false);
  }
  loading->execute = dlsym(library, "asprof_execute");
  loading->emit = dlsym(library, "asprof_emit_jfr_event");
  return loading->execute == NULL || loading->emit == NULL ? "it lacks its interface for C" : NULL;
}

/* It can name only a method that has an id, and has missed the classes since it left. */
static void give_methods_ids(JNIEnv *jni) {
  jvmtiEnv *jvmti = copies[MAIN].environment;
  jint count;
  jclass *classes;
  if ((*jvmti)->GetLoadedClasses(jvmti, &count, &classes) != JVMTI_ERROR_NONE) {
    return;
  }
  for (jint i = 0; i < count; i++) {
    jint method_count;
    jmethodID *methods;
    if ((*jvmti)->GetClassMethods(jvmti, classes[i], &method_count, &methods) == JVMTI_ERROR_NONE) {
      (*jvmti)->Deallocate(jvmti, (unsigned char *)methods);
    }
    (*jni)->DeleteLocalRef(jni, classes[i]);
  }
  (*jvmti)->Deallocate(jvmti, (unsigned char *)classes);
}

static void write_answer(const char *text, size_t size) { buffer_add(answered, text, size); }

static bool is_of(const loaded_copy *owner, const void *function) {
  Dl_info one;
  Dl_info other;
  return dladdr(function, &one) != 0 && dladdr((void *)owner->execute, &other) != 0 &&
         one.dli_fbase == other.dli_fbase;
}

/* Its itimer engine takes SIGPROF and the process's timer. We keep only the handler's address. */
static const char *execute_untimed(loaded_copy *it, const char *command) {
  struct sigaction handler;
  struct itimerval timer;
  sigaction(SIGPROF, NULL, &handler);
  getitimer(ITIMER_PROF, &timer);
  const char *failure = it->execute(command, write_answer);
  struct sigaction now;
  if (sigaction(SIGPROF, NULL, &now) == 0 && is_of(it, (void *)now.sa_sigaction)) {
    it->record = now.sa_sigaction;
    sigaction(SIGPROF, &handler, NULL);
  }
  setitimer(ITIMER_PROF, &timer, NULL);
  return failure;
}

/* A start or a stop sets the JVM's calls of these, which have to stay the main copy's. */
static const char *execute_spare(const char *command) {
  static void **entries[2];
  const char *names[] = {"dlopen", "pthread_setspecific"};
  void *before[2];
  for (size_t i = 0; i < 2; i++) {
    entries[i] = entries[i] == NULL ? import_find(real_vm, names[i]) : entries[i];
    before[i] = entries[i] == NULL ? NULL : *entries[i];
  }
  const char *failure = execute_untimed(&copies[SPARE], command);
  for (size_t i = 0; i < 2; i++) {
    if (entries[i] != NULL) {
      *entries[i] = before[i];
    }
  }
  return failure;
}

const char *profiler_execute(JNIEnv *jni, profiler_copy which, const char *command,
                             buffer *answer) {
  static bool untimed;
  if (!hooked) {
    set_hooks(&copies[MAIN], hooked = true);
    give_methods_ids(jni);
  }
  answered = answer;
  if (which == SPARE) {
    return execute_spare(command);
  }
  bool starts = strncmp(command, "start,", 6) == 0;
  untimed = starts ? strstr(command, ",event=itimer,interval=1000s,") != NULL : untimed;
  return untimed && (starts || strncmp(command, "stop,", 5) == 0)
             ? execute_untimed(&copies[MAIN], command)
             : copies[MAIN].execute(command, write_answer);
}

void profiler_aim(profiler_copy which) { aimed = &copies[which]; }

void profiler_sample(siginfo_t *signal, void *context) {
  void (*record)(int, siginfo_t *, void *) = aimed->record;
  if (record != NULL) {
    record(signal->si_signo, signal, context);
  }
}

void profiler_note(const void *bytes, size_t size) { aimed->emit(0, bytes, size); }

void profiler_leave(void) {
  if (hooked) {
    set_hooks(&copies[MAIN], hooked = false);
  }
}
