/**
 * A module that the script {@code test} puts into a real NetBeans. It knows none of the plugin's
 * classes, and works it as a user does: by its actions, the keyboard, the mouse and the screen.
 */
package dev.hotline.netbeans.drive;
