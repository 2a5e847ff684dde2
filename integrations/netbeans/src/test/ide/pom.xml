<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <groupId>dev.hotline</groupId>
  <artifactId>hotline-test-ide</artifactId>
  <version>1</version>
  <packaging>nbm-application</packaging>
  <description>A NetBeans for Java, put together from its modules on Maven Central.</description>

  <properties>
    <netbeans.version>RELEASE220</netbeans.version>
  </properties>

  <!-- These modules carry their own copy of the compiler. -->
  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.netbeans.modules</groupId><artifactId>org-netbeans-libs-nbjavacapi</artifactId><version>${netbeans.version}</version>
        <exclusions><exclusion><groupId>com.dukescript.nbjavac</groupId><artifactId>*</artifactId></exclusion></exclusions>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <!-- Maven finds what these depend on. -->
  <dependencies>
    <dependency><groupId>org.netbeans.api</groupId><artifactId>org-netbeans-api-maven</artifactId><version>${netbeans.version}</version></dependency>
    <dependency><groupId>org.netbeans.api</groupId><artifactId>org-netbeans-core-ide</artifactId><version>${netbeans.version}</version></dependency>
    <dependency><groupId>org.netbeans.api</groupId><artifactId>org-netbeans-core-multitabs</artifactId><version>${netbeans.version}</version></dependency>
    <dependency><groupId>org.netbeans.api</groupId><artifactId>org-netbeans-libs-truffleapi</artifactId><version>${netbeans.version}</version></dependency>
    <dependency><groupId>org.netbeans.api</groupId><artifactId>org-netbeans-modules-autoupdate-ui</artifactId><version>${netbeans.version}</version></dependency>
    <dependency><groupId>org.netbeans.api</groupId><artifactId>org-netbeans-modules-gradle-java</artifactId><version>${netbeans.version}</version></dependency>
    <dependency><groupId>org.netbeans.api</groupId><artifactId>org-netbeans-modules-java-j2seplatform</artifactId><version>${netbeans.version}</version></dependency>
    <dependency><groupId>org.netbeans.api</groupId><artifactId>org-netbeans-modules-masterfs-ui</artifactId><version>${netbeans.version}</version></dependency>
    <dependency><groupId>org.netbeans.api</groupId><artifactId>org-netbeans-modules-netbinox</artifactId><version>${netbeans.version}</version></dependency>
    <dependency><groupId>org.netbeans.api</groupId><artifactId>org-netbeans-modules-xml-xdm</artifactId><version>${netbeans.version}</version></dependency>
    <dependency><groupId>org.netbeans.modules</groupId><artifactId>org-netbeans-core-io-ui</artifactId><version>${netbeans.version}</version></dependency>
    <dependency><groupId>org.netbeans.modules</groupId><artifactId>org-netbeans-core-nativeaccess</artifactId><version>${netbeans.version}</version></dependency>
    <dependency><groupId>org.netbeans.modules</groupId><artifactId>org-netbeans-core-network</artifactId><version>${netbeans.version}</version></dependency>
    <dependency><groupId>org.netbeans.modules</groupId><artifactId>org-netbeans-core-output2</artifactId><version>${netbeans.version}</version></dependency>
    <dependency><groupId>org.netbeans.modules</groupId><artifactId>org-netbeans-libs-freemarker</artifactId><version>${netbeans.version}</version></dependency>
    <dependency><groupId>org.netbeans.modules</groupId><artifactId>org-netbeans-libs-nbjavacapi</artifactId><version>${netbeans.version}</version></dependency>
    <dependency><groupId>org.netbeans.modules</groupId><artifactId>org-netbeans-modules-defaults</artifactId><version>${netbeans.version}</version></dependency>
    <dependency><groupId>org.netbeans.modules</groupId><artifactId>org-netbeans-modules-editor-actions</artifactId><version>${netbeans.version}</version></dependency>
    <dependency><groupId>org.netbeans.modules</groupId><artifactId>org-netbeans-modules-editor-mimelookup-impl</artifactId><version>${netbeans.version}</version></dependency>
    <dependency><groupId>org.netbeans.modules</groupId><artifactId>org-netbeans-modules-editor-plain</artifactId><version>${netbeans.version}</version></dependency>
    <dependency><groupId>org.netbeans.modules</groupId><artifactId>org-netbeans-modules-java-editor</artifactId><version>${netbeans.version}</version></dependency>
    <dependency><groupId>org.netbeans.modules</groupId><artifactId>org-netbeans-modules-java-j2seproject</artifactId><version>${netbeans.version}</version></dependency>
    <dependency><groupId>org.netbeans.modules</groupId><artifactId>org-netbeans-modules-keyring-impl</artifactId><version>${netbeans.version}</version></dependency>
    <dependency><groupId>org.netbeans.modules</groupId><artifactId>org-netbeans-modules-lexer-nbbridge</artifactId><version>${netbeans.version}</version></dependency>
    <dependency><groupId>org.netbeans.modules</groupId><artifactId>org-netbeans-modules-masterfs-linux</artifactId><version>${netbeans.version}</version></dependency>
    <dependency><groupId>org.netbeans.modules</groupId><artifactId>org-netbeans-modules-maven-junit-ui</artifactId><version>${netbeans.version}</version></dependency>
    <dependency><groupId>org.netbeans.modules</groupId><artifactId>org-netbeans-modules-parsing-nb</artifactId><version>${netbeans.version}</version></dependency>
    <dependency><groupId>org.netbeans.modules</groupId><artifactId>org-netbeans-modules-progress-ui</artifactId><version>${netbeans.version}</version></dependency>
    <dependency><groupId>org.netbeans.modules</groupId><artifactId>org-netbeans-modules-projectapi-nb</artifactId><version>${netbeans.version}</version></dependency>
    <dependency><groupId>org.netbeans.modules</groupId><artifactId>org-netbeans-swing-laf-flatlaf</artifactId><version>${netbeans.version}</version></dependency>
    <dependency><groupId>org.netbeans.modules</groupId><artifactId>org-openide-util-ui-svg</artifactId><version>${netbeans.version}</version></dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.apache.netbeans.utilities</groupId>
        <artifactId>nbm-maven-plugin</artifactId>
        <version>14.4</version>
        <extensions>true</extensions>
        <configuration>
          <brandingToken>netbeans</brandingToken>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
