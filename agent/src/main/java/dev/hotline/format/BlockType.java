package dev.hotline.format;

/** The kinds of block. The file stores the ordinal, so a new constant goes last. */
enum BlockType {
  RUN,
  STATUS,
  WINDOW,
  CLASS_INFO,
  CLASS_BYTES,
  COMPILED_CODE,
  STUBS,
  COUNTS,
  JIT_LOG,
  CHUNK,
  COPIED_CODE,
  WORK;

  Block decode(Decoder in) throws FormatException {
    switch (this) {
      case RUN:
        return Run.decode(in);
      case STATUS:
        return Status.decode(in);
      case WINDOW:
        return Window.decode(in);
      case CLASS_INFO:
        return ClassInfo.decode(in);
      case CLASS_BYTES:
        return ClassBytes.decode(in);
      case COMPILED_CODE:
        return CompiledCode.decode(in);
      case COUNTS:
        return Counts.decode(in);
      case JIT_LOG:
        return JitLog.decode(in);
      case CHUNK:
        return Chunk.decode(in);
      case COPIED_CODE:
        return CopiedCode.decode(in);
      case WORK:
        return Work.decode(in);
      case STUBS:
        return Stubs.decode(in);
    }
    throw new AssertionError(this);
  }
}
