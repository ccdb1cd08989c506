/** What the source database's own catalog says of its tables: their columns, types and primary keys. */
@NullMarked
package io.gluesmith.core.read.source;

import org.jspecify.annotations.NullMarked;
