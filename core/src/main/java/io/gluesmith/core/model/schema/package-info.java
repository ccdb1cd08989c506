/** Columns and their Hive types, and the rules by which a table's columns may change. */
@NullMarked
package io.gluesmith.core.model.schema;

import org.jspecify.annotations.NullMarked;
