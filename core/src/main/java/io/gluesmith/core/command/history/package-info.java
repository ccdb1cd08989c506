/** The journal as people and scripts read it. */
@NullMarked
package io.gluesmith.core.command.history;

import org.jspecify.annotations.NullMarked;
