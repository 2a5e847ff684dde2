<?xml version="1.0" encoding="UTF-8"?>
<!-- NetBeans writes the build scripts when it opens the project. -->
<project xmlns="http://www.netbeans.org/ns/project/1">
  <type>org.netbeans.modules.java.j2seproject</type>
  <configuration>
    <data xmlns="http://www.netbeans.org/ns/j2se-project/3">
      <name>warehouse-ant</name>
      <source-roots><root id="src.dir"/></source-roots>
      <test-roots><root id="test.src.dir"/></test-roots>
    </data>
  </configuration>
</project>
