/** Reverses a recorded run, as far as nobody has changed the same things since. */
@NullMarked
package io.gluesmith.core.command.undo;

import org.jspecify.annotations.NullMarked;
