/** Wording and JSON conventions shared by every module. */
@NullMarked
package io.gluesmith.core.model.text;

import org.jspecify.annotations.NullMarked;
