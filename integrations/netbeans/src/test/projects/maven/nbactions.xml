<?xml version="1.0" encoding="UTF-8"?>
<actions>
  <action>
    <actionName>run</actionName>
    <packagings><packaging>jar</packaging></packagings>
    <goals>
      <goal>process-classes</goal>
      <goal>org.codehaus.mojo:exec-maven-plugin:3.1.0:exec</goal>
    </goals>
    <properties>
      <exec.vmArgs>-Drun.log=../run.log</exec.vmArgs>
      <exec.args>${exec.vmArgs} -classpath %classpath ${exec.mainClass} ${exec.appArgs}</exec.args>
      <exec.appArgs></exec.appArgs>
      <exec.mainClass>com.acme.Warehouse</exec.mainClass>
      <exec.executable>java</exec.executable>
    </properties>
  </action>
  <action>
    <actionName>run.single.main</actionName>
    <packagings><packaging>jar</packaging></packagings>
    <goals>
      <goal>process-classes</goal>
      <goal>org.codehaus.mojo:exec-maven-plugin:3.1.0:exec</goal>
    </goals>
    <properties>
      <exec.vmArgs>-Drun.log=../run.log</exec.vmArgs>
      <exec.args>${exec.vmArgs} -classpath %classpath ${exec.mainClass} ${exec.appArgs}</exec.args>
      <exec.appArgs></exec.appArgs>
      <exec.mainClass>${packageClassName}</exec.mainClass>
      <exec.executable>java</exec.executable>
    </properties>
  </action>
</actions>
