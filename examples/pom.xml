<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.hotline</groupId>
    <artifactId>hotline-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>hotline-examples</artifactId>
  <name>Hotline examples</name>

  <properties>
    <!-- The programs have to run on every JDK that the agent supports. -->
    <maven.compiler.release>11</maven.compiler.release>
    <!-- A program that `java Foo.java` launches is simplest with no package. -->
    <errorprone.options>-Xep:DefaultPackage:OFF</errorprone.options>
    <maven.install.skip>true</maven.install.skip>
  </properties>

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
                <source>01-hot-line</source>
                <source>02-rasterizer</source>
                <source>03-quadratic</source>
                <source>04-comparing</source>
              </sources>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
