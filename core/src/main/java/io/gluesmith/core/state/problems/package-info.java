/** The conflicts and failures that runs have left open, for status and for notices. */
@NullMarked
package io.gluesmith.core.state.problems;

import org.jspecify.annotations.NullMarked;
