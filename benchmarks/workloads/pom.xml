<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.hotline</groupId>
    <artifactId>hotline-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>hotline-workloads</artifactId>
  <name>Hotline workloads</name>

  <properties>
    <!-- The programs have to run on every JDK that the agent supports. -->
    <maven.compiler.release>11</maven.compiler.release>
    <!-- A program that `java Foo.java` launches is simplest with no package. -->
    <errorprone.options>-Xep:DefaultPackage:OFF</errorprone.options>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <!-- shop/, libraries/ and jmh/ are projects of their own, which their benchmarks build. -->
  <dependencies>
    <dependency>
      <groupId>dev.hotline</groupId>
      <artifactId>hotline-examples</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>build-helper-maven-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>add-source</goal>
            </goals>
            <configuration>
              <sources>
                <source>kernels</source>
              </sources>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
