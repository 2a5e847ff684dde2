# Runs the README's test command on each system. A test that a system cannot run is skipped.
name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: test-${{ github.ref }}
  cancel-in-progress: true

jobs:
  hosted:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: Linux x86-64, runner: ubuntu-24.04 }
          - { name: Linux arm64, runner: ubuntu-24.04-arm }
          - { name: macOS, runner: macos-15 }
          - { name: Windows, runner: windows-2025 }
    steps:
      - uses: actions/checkout@v5
      - id: newest
        uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: "25"
      # The last one builds.
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: "17"
          cache: maven
      - run: mvn -B --no-transfer-progress --fail-at-end verify
        env:
          HOTLINE_TEST_JDKS: ${{ steps.newest.outputs.path }}
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: reports-${{ matrix.runner }}
          path: "**/target/*-reports/"

  alpine:
    name: Alpine
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    container:
      image: alpine:3.22
      # Tests leave orphans, which something has to reap.
      options: --init
    steps:
      # The tests drive Hotline with GNU's tools. Hotline itself needs only BusyBox.
      - run: >-
          apk add --no-cache openjdk17-jdk maven git gcc musl-dev linux-headers
          bash coreutils findutils procps-ng tar util-linux
      - uses: actions/checkout@v5
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: mvn -B --no-transfer-progress --fail-at-end verify
        env:
          JAVA_HOME: /usr/lib/jvm/java-17-openjdk
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: reports-alpine
          path: "**/target/*-reports/"
