#include "profiler.h"

#include <dlfcn.h>
#include <jvmti.h>

#include "flags.h"
#include "unused.h"

typedef const char *execute_function(const char *command, void (*write)(const char *, size_t));
typedef struct jvmtiInterface_1_ function_table;

/*
 * All that it enables but the event for stubs, which are few. It could catch up on those only by
 * hearing of them all again, and would keep them twice.
 */
static const jvmtiEvent EVENTS[] = {JVMTI_EVENT_CLASS_LOAD, JVMTI_EVENT_CLASS_PREPARE,
                                    JVMTI_EVENT_GARBAGE_COLLECTION_FINISH, JVMTI_EVENT_VM_DEATH};

static JavaVM *real_vm;
static jvmtiEnv *its_environment;
static execute_function *execute;
static bool hooked;
static buffer *answered;

/* It replaces two functions in the table that all agents share. */
static function_table without_it;
static function_table with_it;

/* Only the holder of an environment can turn its events off, so it gets this for its JVM. */
static jint JNICALL get_env(UNUSED JavaVM *vm, void **environment, jint version) {
  jint result = (*real_vm)->GetEnv(real_vm, environment, version);
  if (result == JNI_OK && its_environment == NULL &&
      (version & JVMTI_VERSION_MASK_INTERFACE_TYPE) == JVMTI_VERSION_INTERFACE_JVMTI) {
    its_environment = *environment;
    without_it = **its_environment;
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

const char *profiler_load(JavaVM *vm, const char *path) {
  /* It marks this flag as the user's, which would silence the JVM's warning about other agents. */
  flag dynamic_agents = flag_find(vm, "EnableDynamicAgentLoading");
  void *library = dlopen(path, RTLD_NOW);
  flag_restore(dynamic_agents);
  if (library == NULL) {
    return dlerror();
  }
  jint (*on_load)(JavaVM *, void *) = dlsym(library, "JNI_OnLoad");
  real_vm = vm;
  if (on_load == NULL || on_load(&stand_in, NULL) == 0 || its_environment == NULL) {
    return "it does not support this JVM";
  }
  with_it = **its_environment;
  hooked = true;
  execute = dlsym(library, "asprof_execute");
  return execute == NULL ? "it lacks its interface for C" : NULL;
}

static void set_hooks(jvmtiEventMode mode, const function_table *from, const function_table *to) {
  jvmtiEnv *jvmti = its_environment;
  for (size_t i = 0; i < sizeof EVENTS / sizeof *EVENTS; i++) {
    (*jvmti)->SetEventNotificationMode(jvmti, mode, EVENTS[i], NULL);
  }
  /* Where another agent has replaced them since, its functions stay. */
  function_table *shared = (function_table *)*jvmti;
  if (shared->RedefineClasses == from->RedefineClasses &&
      shared->RetransformClasses == from->RetransformClasses) {
    shared->RedefineClasses = to->RedefineClasses;
    shared->RetransformClasses = to->RetransformClasses;
  }
  hooked = mode == JVMTI_ENABLE;
}

/* It can name only a method that has an id, and has missed the classes since it left. */
static void give_methods_ids(JNIEnv *jni) {
  jvmtiEnv *jvmti = its_environment;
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

const char *profiler_execute(JNIEnv *jni, const char *command, buffer *answer) {
  if (!hooked) {
    set_hooks(JVMTI_ENABLE, &without_it, &with_it);
    give_methods_ids(jni);
  }
  answered = answer;
  return execute(command, write_answer);
}

void profiler_leave(void) {
  if (hooked) {
    set_hooks(JVMTI_DISABLE, &with_it, &without_it);
  }
}
