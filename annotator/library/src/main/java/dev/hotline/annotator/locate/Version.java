package dev.hotline.annotator.locate;

import dev.hotline.format.ClassInfo;

/**
 * One among several classes of one name.
 *
 * @param label what the user knows it by, such as its jar's name
 */
record Version(ClassInfo type, String label) {}
