/** The language server of {@code hotline lsp}. Of Hotline it uses only {@code dev.hotline.api}. */
@NullMarked
package dev.hotline.lsp;

import org.jspecify.annotations.NullMarked;
