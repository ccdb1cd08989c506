/** Lists a table's folder, and decides from the listing which layout it has and which files that layout covers. */
@NullMarked
package io.gluesmith.core.engine.survey;

import org.jspecify.annotations.NullMarked;
