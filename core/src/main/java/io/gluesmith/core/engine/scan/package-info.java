/** Finds out what a table's files hold, and where that changes, by reading as few of them as the scan allows. */
@NullMarked
package io.gluesmith.core.engine.scan;

import org.jspecify.annotations.NullMarked;
