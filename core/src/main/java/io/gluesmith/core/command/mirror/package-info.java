/** Keeps an Iceberg copy of each table's current rows. Athena does the work, one statement at a time for a table. */
@NullMarked
package io.gluesmith.core.command.mirror;

import org.jspecify.annotations.NullMarked;
