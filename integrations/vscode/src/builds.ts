import { existsSync } from "node:fs";
import { basename, dirname, extname, join, relative, sep } from "node:path";

/** A way to run some of a project's code. */
export interface Run {
  label: string;
  words: string[];
}

/** The source in the active editor. */
export interface OpenSource {
  path: string;
  text: string;
}

const GRADLE_FILES = ["build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts"];

function hasAny(directory: string, names: string[]): boolean {
  return names.some((name) => existsSync(join(directory, name)));
}

/** The nearest directory above a file that has a build, from the root. */
function moduleOf(root: string, file: string, builds: string[]): string {
  let directory = dirname(file);
  while (directory.startsWith(root + sep) && !hasAny(directory, builds)) {
    directory = dirname(directory);
  }
  return directory.startsWith(root + sep) ? relative(root, directory) : "";
}

function toolOf(root: string, wrapper: string, installed: string): string {
  return existsSync(join(root, wrapper)) ? join(root, wrapper) : installed;
}

function classOf({ path, text }: OpenSource): string {
  const packageName = /^\s*package\s+([^\s;]+)/m.exec(text)?.[1];
  return (packageName ? `${packageName}.` : "") + basename(path, extname(path));
}

function hasMain({ path, text }: OpenSource): boolean {
  return path.endsWith(".java") && /\bvoid\s+main\s*\(/.test(text);
}

function hasTests({ text }: OpenSource): boolean {
  return /@(?:[\w.]+\.)?\w*Test\b/.test(text);
}

function mavenRuns(root: string, source: OpenSource | undefined): Run[] {
  const mvn = [toolOf(root, "mvnw", "mvn"), "--batch-mode"];
  const module = source ? moduleOf(root, source.path, ["pom.xml"]) : "";
  const runs: Run[] = [];
  if (source && hasMain(source)) {
    const isTest = source.path.includes(`${sep}src${sep}test${sep}`);
    runs.push({
      label: `Run ${classOf(source)}`,
      words: [
        ...mvn,
        "--quiet",
        `--file=${join(module, "pom.xml")}`,
        ...(isTest ? ["test-compile", "-Dexec.classpathScope=test"] : ["process-classes"]),
        "exec:exec",
        "-Dexec.executable=java",
        `-Dexec.args=-classpath %classpath ${classOf(source)}`,
      ],
    });
  }
  if (source && hasTests(source)) {
    const reactor = module ? ["-pl", module, "-am", "-Dsurefire.failIfNoSpecifiedTests=false"] : [];
    runs.push({
      label: `Test ${classOf(source)}`,
      words: [...mvn, ...reactor, "test", `-Dtest=${classOf(source)}`],
    });
  }
  return [...runs, { label: "Run all tests", words: [...mvn, "test"] }];
}

function gradleRuns(root: string, source: OpenSource | undefined): Run[] {
  const gradle = [toolOf(root, "gradlew", "gradle"), "--console=plain"];
  const module = source ? moduleOf(root, source.path, GRADLE_FILES) : "";
  const here = module ? [...gradle, `--project-dir=${module}`] : gradle;
  // Gradle skips the tests that have passed before.
  const test = ["--no-build-cache", "cleanTest", "test"];
  const own = source && hasTests(source) ? [classOf(source)] : [];
  return [
    ...own.map((name) => ({ label: `Test ${name}`, words: [...here, ...test, "--tests", name] })),
    { label: "Run the application", words: [...here, "run"] },
    { label: "Run all tests", words: [...gradle, ...test] },
  ];
}

/** What a folder's build can run, the nearest to the open source first. */
export function runsIn(root: string, source: OpenSource | undefined): Run[] {
  if (hasAny(root, ["pom.xml"])) {
    return mavenRuns(root, source);
  }
  if (hasAny(root, GRADLE_FILES)) {
    return gradleRuns(root, source);
  }
  return source && hasMain(source)
    ? [{ label: `Run ${basename(source.path)}`, words: ["java", source.path] }]
    : [];
}
