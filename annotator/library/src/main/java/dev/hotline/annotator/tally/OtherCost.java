package dev.hotline.annotator.tally;

/** Samples that belong to no listed line, such as those of the garbage collector. */
public record OtherCost(String name, long self) {}
