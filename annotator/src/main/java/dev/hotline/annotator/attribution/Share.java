package dev.hotline.annotator.attribution;

/** An instruction that may have taken a sample's time, and how likely that is, on any scale. */
record Share(int index, double likelihood) {}
