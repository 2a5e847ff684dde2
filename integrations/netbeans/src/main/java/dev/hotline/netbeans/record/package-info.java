/**
 * The actions that come by a profile: they run a project with Hotline's flags, attach to a JVM or
 * choose a file. Each hands its profile to {@code view}.
 */
package dev.hotline.netbeans.record;
