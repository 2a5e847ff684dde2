package dev.hotline.annotator.attribution.machine;

/**
 * A piece of work that stems from one bytecode. An instruction that loads and computes is two
 * steps, and a comparison is one step with its branch.
 *
 * @param index of its instruction
 * @param constant its operand, as {@link Constants} has it
 */
public record Step(int id, int index, Op op, long constant) {}
