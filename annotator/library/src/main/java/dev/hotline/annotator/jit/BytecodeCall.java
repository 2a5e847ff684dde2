package dev.hotline.annotator.jit;

import dev.hotline.stack.Frame;
import dev.hotline.stack.Method;
import java.util.List;

/**
 * A call in the bytecode, in whichever compilation.
 *
 * @param proxyBci for the call that an inlined lambda's proxy makes, which has no source and so is
 *     put at the call of the proxy, its bytecode index in that; otherwise {@link Frame#NO_BCI}
 */
public record BytecodeCall(Method caller, int bci, int proxyBci) {
  static BytecodeCall of(List<Frame> path) {
    Frame anchor = anchorOf(path);
    Frame last = path.get(path.size() - 1);
    return new BytecodeCall(
        anchor.method(), anchor.bci(), anchor.equals(last) ? Frame.NO_BCI : last.bci());
  }

  /** The frame of an inline path that has the call's line. */
  public static Frame anchorOf(List<Frame> path) {
    int index = path.size() - 1;
    while (index > 0 && HiddenNames.isLambdaProxy(path.get(index).method())) {
      index--;
    }
    return path.get(index);
  }
}
