package dev.hotline.annotator.profile;

/**
 * Where a line is in a later text of its file.
 *
 * @param edited whether it is no longer the code that it was, or may not be
 */
public record MovedLine(int number, boolean edited) {}
