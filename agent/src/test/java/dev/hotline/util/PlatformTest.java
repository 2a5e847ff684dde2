package dev.hotline.util;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlatformTest {
  @ParameterizedTest
  @CsvSource({
    "Linux, amd64, LINUX, x64",
    "Linux, aarch64, LINUX, arm64",
    "Linux, ppc64le, LINUX, ppc64le",
    "Mac OS X, x86_64, MACOS, x64",
    "Mac OS X, aarch64, MACOS, arm64",
    "Windows 11, amd64, WINDOWS, x64",
    "Windows Server 2022, aarch64, WINDOWS, arm64",
    "FreeBSD, amd64, OTHER, x64"
  })
  void readsEachSystemsProperties(String name, String arch, Platform.Os os, String processor) {
    Platform platform = new Platform(name, arch);

    assertThat(platform.os()).isEqualTo(os);
    assertThat(platform.processor()).isEqualTo(processor);
  }
}
