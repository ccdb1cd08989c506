/** Sets a table's superseded full loads aside, outside every table's folder. */
@NullMarked
package io.gluesmith.core.command.retire;

import org.jspecify.annotations.NullMarked;
