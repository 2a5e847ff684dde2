@echo off
rem Runs Hotline on Windows. This one script is hotline.cmd in a checkout, where it first builds the
rem jar when that is missing or stale, and bin\hotline.cmd in the distribution.
rem A path may hold brackets and ampersands, so each is in quotes, and none is in a block.
setlocal EnableExtensions DisableDelayedExpansion
set "hl_here=%~dp0"

set "hl_java="
for %%j in (java.exe) do set "hl_java=%%~$PATH:j"
if not defined JAVA_HOME goto found
set "hl_java=%JAVA_HOME:"=%\bin\java.exe"
:found
if not exist "%hl_java%" goto no_java

rem The JVM options in these variables are meant for the user's program. The command that 'run'
rem starts gets them back.
setlocal EnableDelayedExpansion
if defined JAVA_TOOL_OPTIONS set "HOTLINE_ORIGINAL_JAVA_TOOL_OPTIONS==!JAVA_TOOL_OPTIONS!"
if defined JDK_JAVA_OPTIONS set "HOTLINE_ORIGINAL_JDK_JAVA_OPTIONS==!JDK_JAVA_OPTIONS!"
if defined _JAVA_OPTIONS set "HOTLINE_ORIGINAL__JAVA_OPTIONS==!_JAVA_OPTIONS!"
setlocal DisableDelayedExpansion
set "JAVA_TOOL_OPTIONS="
set "JDK_JAVA_OPTIONS="
set "_JAVA_OPTIONS="

rem This starts no JVM. It prints a line such as "openjdk 17.0.15+6", or on JDK 8 nothing.
set "hl_version=8"
for /f "tokens=2 delims=.+- " %%v in ('call "%%hl_java%%" --full-version 2^>nul') do set "hl_version=%%v"
for %%v in (8 9 10 11 12 13 14 15 16) do if "%hl_version%"=="%%v" goto too_old

set "hl_jar=%hl_here%..\lib\hotline.jar"
if not exist "%hl_here%annotator\pom.xml" goto installed

set "hl_jar=%hl_here%annotator\target\hotline.jar"
set "hl_built=%hl_jar%"
set "hl_module=annotator"
if "%~1"=="jmh-path" set "hl_built=%hl_here%integrations\jmh\target\hotline-jmh.jar"
if "%~1"=="jmh-path" set "hl_module=integrations/jmh"
pushd "%hl_here%"
"%hl_java%" -cp "%hl_jar%" dev.hotline.cli.Freshness check "%hl_built%" . native agent annotator annotator/library annotator/cli integrations/lsp %hl_module% >nul 2>&1
if not errorlevel 1 goto fresh
set "hl_maven="
for %%m in (mvn.cmd) do set "hl_maven=%%~$PATH:m"
if not defined hl_maven goto no_maven
echo hotline: building "%hl_built%" (the first time takes a minute) 1>&2
call mvn.cmd -B -q -Dquick -Dmaven.test.skip -pl %hl_module% -am package <nul 1>&2
if errorlevel 1 goto failed
rem A reproducible build gives the jar a fixed date.
"%hl_java%" -cp "%hl_jar%" dev.hotline.cli.Freshness touch "%hl_built%" >nul
:fresh
popd

:installed
if not exist "%hl_jar%" goto no_jar

rem The script for sh gives the reasons for these flags.
set "hl_flags=-XX:+UseSerialGC -Xmn32m -XX:MarkSweepDeadRatio=0 -XX:TieredStopAtLevel=1 -XX:Tier3BackEdgeThreshold=5000 -XX:+DisplayVMOutputToStderr"
if "%~1"=="lsp" set "hl_flags=%hl_flags% -Xlog:disable"

rem java.exe expands wildcards, which 'run' has to leave to its command.
set "HOTLINE_ARGUMENTS="
if "%~1"=="run" set HOTLINE_ARGUMENTS=%*

rem The program would inherit our variables. A line is expanded before any of it runs.
for %%v in (here version built module maven) do set "hl_%%v="
set "hl_java=" & set "hl_jar=" & set "hl_flags=" & "%hl_java%" %hl_flags% "-Dhotline.program=%~0" -jar "%hl_jar%" %*
exit /b %ERRORLEVEL%

:no_java
echo hotline: there is no java.exe in JAVA_HOME, or without that on the PATH; set JAVA_HOME to a JDK of version 17 or later 1>&2
exit /b 1

:too_old
echo hotline: "%hl_java%" is too old; set JAVA_HOME to a JDK of version 17 or later (the profiled program may stay on 11) 1>&2
exit /b 1

:no_jar
echo hotline: "%hl_jar%" is missing; put this script's directory on the PATH instead of copying it 1>&2
exit /b 1

:no_maven
popd
echo hotline: building needs Maven; install it and put mvn on the PATH 1>&2
exit /b 1

:failed
popd
if exist "%hl_built%" del "%hl_built%"
echo hotline: the build failed; it needs JDK 17 or later, and Maven's message is above 1>&2
exit /b 1
