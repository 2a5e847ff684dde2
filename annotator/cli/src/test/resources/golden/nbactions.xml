<?xml version="1.0" encoding="UTF-8"?>
<actions>
    <action>
        <actionName>CUSTOM-hotline-profile</actionName>
        <displayName>Hotline: Profile lines</displayName>
        <goals>
            <goal>process-classes</goal>
            <goal>org.codehaus.mojo:exec-maven-plugin:3.6.4:exec</goal>
        </goals>
        <properties>
            <exec.executable>/jdk/bin/java</exec.executable>
            <exec.args>-XX:TieredStopAtLevel=1 -jar &quot;/opt/hotline.jar&quot; run --format stack -- &quot;${java.home}/bin/java&quot; ${exec.vmArgs} -classpath %classpath ${exec.mainClass} ${exec.appArgs}</exec.args>
            <exec.vmArgs></exec.vmArgs>
            <exec.appArgs></exec.appArgs>
            <exec.mainClass>com.acme.Main</exec.mainClass>
        </properties>
    </action>
    <action>
        <actionName>CUSTOM-hotline-profile-file</actionName>
        <displayName>Hotline: Profile lines of this file</displayName>
        <goals>
            <goal>process-classes</goal>
            <goal>org.codehaus.mojo:exec-maven-plugin:3.6.4:exec</goal>
        </goals>
        <properties>
            <exec.executable>/jdk/bin/java</exec.executable>
            <exec.args>-XX:TieredStopAtLevel=1 -jar &quot;/opt/hotline.jar&quot; run --format stack -- &quot;${java.home}/bin/java&quot; ${exec.vmArgs} -classpath %classpath ${exec.mainClass} ${exec.appArgs}</exec.args>
            <exec.vmArgs></exec.vmArgs>
            <exec.mainClass>${packageClassName}</exec.mainClass>
            <exec.appArgs></exec.appArgs>
            <exec.classpathScope>${classPathScope}</exec.classpathScope>
        </properties>
    </action>
    <action>
        <actionName>CUSTOM-hotline-annotate</actionName>
        <displayName>Hotline: Annotate sources</displayName>
        <goals>
            <goal>org.codehaus.mojo:exec-maven-plugin:3.6.4:exec</goal>
        </goals>
        <properties>
            <exec.executable>/jdk/bin/java</exec.executable>
            <exec.args>-XX:TieredStopAtLevel=1 -jar &quot;/opt/hotline.jar&quot; annotate --source -t 1 -o hotline-annotated</exec.args>
        </properties>
    </action>
</actions>
