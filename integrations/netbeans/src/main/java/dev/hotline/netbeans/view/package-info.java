/**
 * Shows one profile in the editors and in the Hot Lines window. Every figure comes from {@code
 * dev.hotline.api}, off the event thread.
 */
package dev.hotline.netbeans.view;
