/** Asks Athena where a table's current rows may be wrong. */
@NullMarked
package io.gluesmith.core.command.verify;

import org.jspecify.annotations.NullMarked;
