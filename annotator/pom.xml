<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.hotline</groupId>
    <artifactId>hotline-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>hotline</artifactId>
  <name>Hotline jar</name>
  <description>The command line, the library and the agent, packed into one jar.</description>

  <properties>
    <maven.test.skip>true</maven.test.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.hotline</groupId>
      <artifactId>hotline-cli</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <finalName>hotline</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <filters>
                <filter>
                  <!-- This module has no code, whatever may lie in its target directory. -->
                  <artifact>dev.hotline:hotline</artifact>
                  <excludes>
                    <exclude>dev/**</exclude>
                  </excludes>
                </filter>
                <filter>
                  <artifact>dev.hotline:hotline-agent</artifact>
                  <excludes>
                    <!-- So that the agent's own jar serves when Hotline profiles itself. -->
                    <exclude>dev/hotline/agent/Agent.class</exclude>
                    <exclude>dev/hotline/agent/AgentLoader.class</exclude>
                    <exclude>dev/hotline/lib/**</exclude>
                    <exclude>dev/hotline/shaded/bytebuddy/**</exclude>
                    <exclude>dev/hotline/shaded/one/profiler/**</exclude>
                  </excludes>
                </filter>
                <filter>
                  <!-- Schema validation, which bundles libraries of its own, is never used. -->
                  <artifact>com.fasterxml.woodstox:woodstox-core</artifact>
                  <excludes>
                    <exclude>com/ctc/wstx/msv/**</exclude>
                    <exclude>com/ctc/wstx/shaded/**</exclude>
                    <exclude>META-INF/services/*Validation*</exclude>
                    <exclude>META-INF/services/com.ctc.wstx.shaded.*</exclude>
                    <exclude>META-INF/maven/net.java.dev.msv/**</exclude>
                    <exclude>META-INF/maven/com.sun.xml.bind.jaxb/**</exclude>
                  </excludes>
                </filter>
                <filter>
                  <!-- Only its pure Java is used. -->
                  <artifact>at.yawk.lz4:lz4-java</artifact>
                  <includes>
                    <include>**/*.class</include>
                    <include>META-INF/**</include>
                  </includes>
                </filter>
                <filter>
                  <artifact>org.webjars.npm:prismjs</artifact>
                  <includes>
                    <include>**/pom.properties</include>
                    <include>**/LICENSE</include>
                    <include>**/prism-core.min.js</include>
                    <include>**/prism-clike.min.js</include>
                    <include>**/prism-java.min.js</include>
                    <include>**/prism-kotlin.min.js</include>
                    <include>**/prism-scala.min.js</include>
                    <include>**/prism-groovy.min.js</include>
                    <include>**/prism-clojure.min.js</include>
                  </includes>
                </filter>
                <filter>
                  <!-- Their signatures would not hold for this jar. -->
                  <artifact>org.eclipse.lsp4j:*</artifact>
                  <includes>
                    <include>org/**</include>
                  </includes>
                </filter>
                <filter>
                  <artifact>com.google.code.gson:gson</artifact>
                  <excludes>
                    <exclude>META-INF/proguard/**</exclude>
                  </excludes>
                </filter>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>**/module-info.class</exclude>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <exclude>META-INF/versions/**</exclude>
                  </excludes>
                </filter>
              </filters>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <mainClass>dev.hotline.cli.Main</mainClass>
                  <manifestEntries>
                    <Implementation-Version>${project.version}</Implementation-Version>
                    <Enable-Native-Access>ALL-UNNAMED</Enable-Native-Access>
                  </manifestEntries>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.IncludeResourceTransformer">
                  <resource>dev/hotline/cli/launch/hotline-agent.jar</resource>
                  <file>${project.basedir}/../agent/target/hotline-agent.jar</file>
                </transformer>
                <!-- Several libraries use these names, and none may lose its text to another. -->
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/LICENSE</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/LICENSE.txt</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/NOTICE</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/NOTICE.txt</resource>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <dependencies>
          <dependency>
            <groupId>org.ow2.asm</groupId>
            <artifactId>asm-commons</artifactId>
            <version>${asm.version}</version>
          </dependency>
        </dependencies>
        <executions>
          <execution>
            <id>repack</id>
            <phase>package</phase>
            <goals>
              <goal>java</goal>
            </goals>
            <configuration>
              <mainClass>dev.hotline.build.Repack</mainClass>
              <includePluginDependencies>true</includePluginDependencies>
              <additionalClasspathElements>
                <additionalClasspathElement>${project.basedir}/../agent/target/classes</additionalClasspathElement>
              </additionalClasspathElements>
              <arguments>
                <argument>${project.build.directory}/${project.build.finalName}.jar</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
