package dev.hotline.annotator.profile;

import dev.hotline.stack.Method;
import java.util.List;

/**
 * The lines of one file on which a method had code when it was compiled.
 *
 * @param lines each once: those of its class file in the order of the bytecode, then those sampled
 * @param whole whether the class file is in the profile, so that these are all its lines
 * @param synthetic whether the class file says that the compiler made the method up
 */
public record MethodSpan(Method method, List<Integer> lines, boolean whole, boolean synthetic) {}
