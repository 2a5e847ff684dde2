package dev.hotline.agent.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MachineTest {
  private static final String CPU = "sys/devices/system/cpu/cpu0/";
  private static final String SOURCES = "sys/bus/event_source/devices/";

  @TempDir Path root;
  private Machine machine;

  @BeforeEach
  void setUp() {
    machine = new Machine(root);
  }

  @Test
  void machineWithNoProcTellsNothingAndRulesNothingOut() {
    assertThat(machine.nominalHertz()).isEmpty();
    assertThat(machine.cpuModel()).isEmpty();
    assertThat(machine.lacksPmu()).isFalse();
    assertThat(machine.lacksOpenPerfEvent()).isFalse();
    assertThat(machine.isHybrid()).isFalse();
  }

  @Test
  void caughtSignalsCountFromOne() throws IOException {
    write("proc/self/status", "SigIgn:\t0000000000008000\nSigCgt:\t8000000004000000");

    assertThat(IntStream.rangeClosed(1, 64).filter(machine::catches)).containsExactly(27, 64);
  }

  @Test
  void eachBetterSourceOfTheNominalFrequencyPrevails() throws IOException {
    write(CPU + "cpufreq/cpuinfo_max_freq", "4800000");
    assertThat(machine.nominalHertz()).hasValue(4.8e9);

    write("proc/cpuinfo", "model name\t: Some CPU\ncpu MHz\t\t: 3100.500");
    assertThat(machine.nominalHertz()).hasValue(3.1005e9);

    write("proc/cpuinfo", "model name\t: Some CPU @ 2.50GHz\ncpu MHz\t\t: 3100.500");
    assertThat(machine.nominalHertz()).hasValue(2.5e9);
    assertThat(machine.cpuModel()).isEqualTo("Some CPU @ 2.50GHz");

    write(CPU + "acpi_cppc/nominal_freq", "2200");
    assertThat(machine.nominalHertz()).hasValue(2.2e9);

    write(CPU + "cpufreq/base_frequency", "2100000");
    assertThat(machine.nominalHertz()).hasValue(2.1e9);
  }

  @Test
  void nominalFrequencyNeedsNoFrequencyDriver() throws IOException {
    write(CPU + "acpi_cppc/nominal_freq", "2200");

    assertThat(machine.nominalHertz()).hasValue(2.2e9);
  }

  @ParameterizedTest
  @CsvSource({
    "cpu/events/cpu-cycles",
    "cpu_core/events/cpu-cycles",
    "armv8_pmuv3_0/events/cpu_cycles"
  })
  void pmuIsAnEventSourceThatCountsCycles(String event) throws IOException {
    write(SOURCES + "msr/events/tsc", "");
    assertThat(machine.lacksPmu()).isTrue();

    write(SOURCES + event, "");
    assertThat(machine.lacksPmu()).isFalse();
  }

  @Test
  void hybridProcessorHasACounterForEachKindOfCore() throws IOException {
    write(SOURCES + "cpu_core/events/cpu-cycles", "");
    assertThat(machine.isHybrid()).isFalse();

    write(SOURCES + "cpu_atom/events/cpu-cycles", "");
    assertThat(machine.isHybrid()).isTrue();
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Windows allows no colon in a file name")
  void findsAPerfEventAmongTheDescriptors() throws IOException {
    Path descriptors = Files.createDirectories(root.resolve("proc/self/fd"));
    Files.createSymbolicLink(descriptors.resolve("0"), Path.of("pipe:[1]"));
    assertThat(machine.lacksOpenPerfEvent()).isTrue();

    Files.createSymbolicLink(descriptors.resolve("9"), Path.of("anon_inode:[perf_event]"));
    assertThat(machine.lacksOpenPerfEvent()).isFalse();
  }

  @Test
  void aLibraryOfMacOsWhoseFileIsGoneReadsAsOnLinux() throws IOException {
    Path kept = Files.createFile(root.resolve("libasyncProfiler.dylib"));
    String paths = "/usr/lib/libSystem.B.dylib\n" + kept + "\n/gone/libasyncProfiler.so\n";
    List<String> lines = new ArrayList<>();

    assertThat(Machine.hasLibrary(paths, "asyncProfiler", line -> !lines.add(line))).isFalse();
    assertThat(lines).containsExactly(kept.toString(), "/gone/libasyncProfiler.so (deleted)");
  }

  private void write(String file, String text) throws IOException {
    Files.createDirectories(root.resolve(file).getParent());
    Files.writeString(root.resolve(file), text + "\n");
  }
}
