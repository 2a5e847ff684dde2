#include "events.h"

#include "hash.h"
#include "store.h"
#include "stubs.h"
#include "system.h"
#include "unused.h"

static const jvmtiEvent EVENTS[] = {JVMTI_EVENT_COMPILED_METHOD_UNLOAD,
                                    JVMTI_EVENT_COMPILED_METHOD_LOAD,
                                    JVMTI_EVENT_DYNAMIC_CODE_GENERATED};

/* Tells code apart from what is compiled to its address later, with other debug records. */
static int64_t fingerprint_of(jmethodID method, jint size, const void *code, jint records) {
  uint64_t parts[] = {(uintptr_t)method, (uint64_t)size, (uintptr_t)code, (uint64_t)records};
  uint64_t hash = 0;
  for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
    hash = hash_add(hash, parts[i]);
  }
  return (int64_t)hash;
}

static void JNICALL on_load(jvmtiEnv *jvmti, jmethodID method, jint size, const void *code,
                            jint map_length, UNUSED const jvmtiAddrLocationMap *map,
                            const void *info) {
  int64_t fingerprint = fingerprint_of(method, size, code, map_length);
  if (size > 0 && store_wants((uintptr_t)code, (size_t)size, fingerprint)) {
    int64_t loaded = nano_time();
    copy *made = copy_make(jvmti, method, code, size, info);
    store_load((uintptr_t)code, (size_t)size, fingerprint, made, loaded);
  }
}

static void JNICALL on_unload(UNUSED jvmtiEnv *jvmti, UNUSED jmethodID method, const void *code) {
  store_unload((uintptr_t)code, nano_time());
}

static void JNICALL on_stub(UNUSED jvmtiEnv *jvmti, const char *name, const void *code,
                            UNUSED jint size) {
  stubs_add(name, (uintptr_t)code);
}

static bool set_events(jvmtiEnv *jvmti, jvmtiEventMode mode) {
  bool set = true;
  for (size_t i = 0; i < sizeof EVENTS / sizeof *EVENTS; i++) {
    set &= (*jvmti)->SetEventNotificationMode(jvmti, mode, EVENTS[i], NULL) == JVMTI_ERROR_NONE;
  }
  return set;
}

bool events_start(jvmtiEnv *jvmti, size_t cap) {
  jvmtiCapabilities capabilities = {.can_generate_compiled_method_load_events = 1,
                                    .can_get_line_numbers = 1};
  jvmtiEventCallbacks callbacks = {.CompiledMethodLoad = on_load,
                                   .CompiledMethodUnload = on_unload,
                                   .DynamicCodeGenerated = on_stub};
  store_open(cap);
  if ((*jvmti)->AddCapabilities(jvmti, &capabilities) == JVMTI_ERROR_NONE &&
      (*jvmti)->SetEventCallbacks(jvmti, &callbacks, sizeof callbacks) == JVMTI_ERROR_NONE &&
      set_events(jvmti, JVMTI_ENABLE)) {
    return true;
  }
  events_stop(jvmti);
  return false;
}

void events_stop(jvmtiEnv *jvmti) {
  set_events(jvmti, JVMTI_DISABLE);
  store_close();
  buffer stubs = stubs_take();
  buffer_free(&stubs);
}
