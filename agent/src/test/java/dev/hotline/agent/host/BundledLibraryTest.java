package dev.hotline.agent.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.util.Platform;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BundledLibraryTest {
  @TempDir Path root;

  @ParameterizedTest
  @CsvSource({
    "Linux, amd64, linux-x64/libhotline.so",
    "Linux, aarch64, linux-arm64/libhotline.so",
    "Mac OS X, x86_64, macos/libhotline.dylib",
    "Mac OS X, aarch64, macos/libhotline.dylib"
  })
  void eachPlatformHasItsFile(String os, String arch, String file) {
    assertThat(resources(new Platform(os, arch))).containsExactly("dev/hotline/lib/" + file);
    assertThat(BundledLibrary.canBeBuiltFor(new Platform(os, arch))).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"Windows 11, amd64", "Linux, ppc64le", "Linux, i386"})
  void noOtherHasOne(String os, String arch) {
    assertThat(BundledLibrary.canBeBuiltFor(new Platform(os, arch))).isFalse();
  }

  @ParameterizedTest
  @CsvSource({
    "amd64, x86_64, /lib/ld-musl-x86_64.so.1, true",
    "aarch64, aarch64, /usr/lib/ld-musl-aarch64.so.1, true",
    "amd64, x86_64, /usr/lib/x86_64-linux-musl/libc.so, true",
    "amd64, x86_64, /usr/lib/x86_64-linux-gnu/libc.so.6, false",
    "amd64, x86_64, /home/me/musl/app.jar, false"
  })
  void theBuildForMuslComesFirstWhereThatIsLoadedAndNotOnlyInstalled(
      String arch, String loader, String mapped, boolean musl) throws IOException {
    Files.createFile(
        Files.createDirectory(root.resolve("lib")).resolve("ld-musl-" + loader + ".so.1"));
    Files.writeString(
        Files.createDirectories(root.resolve("proc/self")).resolve("maps"),
        "7f00-7f10 r-xp 00014000 00:2f 1234    " + mapped + "\n");

    assertThat(resources(new Platform("Linux", arch)))
        .map(resource -> resource.replaceFirst(".*/", ""))
        .isEqualTo(
            musl ? List.of("libhotline-musl.so", "libhotline.so") : List.of("libhotline.so"));
  }

  private List<String> resources(Platform platform) {
    Machine machine = new Machine(root, platform);
    return BundledLibrary.resourcesOf(BundledLibrary.ownName(platform), machine);
  }
}
