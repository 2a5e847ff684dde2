package dev.hotline.annotator.attribution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.annotator.fixture.RawProfile;
import dev.hotline.annotator.fixture.Recorded;
import dev.hotline.annotator.profile.CostKind;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Progress;
import dev.hotline.annotator.profile.Sample;
import dev.hotline.format.Event;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Recordings with no machine code. */
class FrameCostsTest {
  private static final String FUTURE =
      "java.util.concurrent.CompletableFuture.get:1"
          + ">java.util.concurrent.locks.LockSupport.parkNanos:1>[waiting]";

  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource({
    "CPU, a.B.work:3, OTHER",
    "CPU, jint_disjoint_arraycopy_avx3, COPY",
    "CPU, arrayof_jint_fill, COPY",
    "CPU, java.util.Arrays.fill:3144, COPY",
    "CPU, java.lang.Throwable.fillInStackTrace>Java_java_lang_Throwable_fillInStackTrace, NATIVE",
    "CPU, itable stub, CALL",
    "CPU, libmPow, ARITHMETIC",
    "CPU, dsin, ARITHMETIC",
    "CPU, SharedRuntime::drem, DIVISION",
    "CPU, _new_array_Java, ALLOCATION",
    "CPU, C2 Runtime multianewarray2, ALLOCATION",
    "CPU, JVM_DefineClassWithSource>InstanceKlass::new_instance, NATIVE",
    "CPU, java.lang.StringBuilder.append:1>java.lang.String.getBytes:2, ALLOCATION",
    "CPU, java.lang.StringBuilder.append:1>jbyte_disjoint_arraycopy, COPY",
    "CPU, java.lang.StringBuilder.append:1>a.B.toString:2, OTHER",
    "CPU, java.lang.StringBuilder.charAt:1, OTHER",
    "CPU, java.lang.Object.wait>JVM_MonitorWait, NATIVE",
    "CPU, java.util.concurrent.locks.ReentrantLock.unlock:1>Unsafe_Unpark, LOCK",
    "WALL, java.util.concurrent.locks.ReentrantLock.lock:1>Unsafe_Park>[waiting], LOCK",
    "WALL, InterpreterRuntime::monitorenter>[waiting], LOCK",
    "WALL, java.util.concurrent.locks.LockSupport.park:1>Unsafe_Park>[waiting], QUEUE",
    "WALL, java.util.concurrent.locks.LockSupport.parkNanos:1>[waiting], SLEEP",
    "WALL, java.util.concurrent.TimeUnit.sleep:1>java.lang.Thread.sleep0>[waiting], SLEEP",
    "WALL, a.B.f:1>sun.nio.ch.Poller.poll:2>[runnable]>[unmounted]>[waiting], QUEUE",
    "WALL, a.B.f:1>[monitor]>[unmounted]>[waiting], LOCK",
    "WALL, java.util.concurrent.ConcurrentHashMap.get:1>SafepointSynchronize::block>[waiting], OTHER",
    "WALL, java.lang.Thread.join:1>java.lang.Object.wait0>[waiting], QUEUE",
    "WALL, com.zaxxer.hikari.util.ConcurrentBag.borrow:1>" + FUTURE + ", QUEUE",
    "WALL, org.postgresql.core.PGStream.receiveChar:1>sun.nio.ch.Net.poll>[waiting], SOCKET",
    "WALL, sun.nio.ch.SocketDispatcher.read:1>sun.nio.ch.FileDispatcherImpl.read0>[waiting], SOCKET",
    "WALL, sun.nio.ch.FileChannelImpl.read:1>sun.nio.ch.FileDispatcherImpl.read0>[waiting], FILE",
    "WALL, java.io.FileDescriptor.sync:1>fsync, FILE",
    "CPU, java.io.FileDescriptor.sync:1>fsync, NATIVE",
    "WALL, jdk.internal.net.http.HttpClientImpl.send:1>" + FUTURE + ", SOCKET",
    "WALL, com.datastax.Session.execute:1>com.google.common.util.concurrent.F.get:1>"
        + FUTURE
        + ", SOCKET",
    "WALL, io.lettuce.core.Listener.on:1>a.B.calledBack:1>" + FUTURE + ", QUEUE",
    "WALL, java.util.Arrays.fill:3144, COPY",
    "ALLOC, java.util.Arrays.copyOf:1, ALLOCATION",
    "LOCK, a.B.work:3, LOCK"
  })
  void theFramesSayTheKind(Event event, String frames, CostKind kind) throws IOException {
    Path file = directory.resolve("profile");
    new Recorded().add(1, ("a.Main.main:1>" + frames).split(">", -1)).writeTo(file);
    Profile read = RawProfile.of(file);
    Profile raw =
        new Profile(
            event,
            read.unit(),
            read.recordings(),
            read.stacks(),
            read.samples(),
            read.classes(),
            read.versions(),
            read.counted(),
            read.diagnostics());

    assertThat(Corrections.apply(raw, Progress.NONE).samples())
        .extracting(Sample::kind)
        .containsExactly(kind);
  }
}
