/** Reads a Parquet file's columns from its footer, as Hive types. */
@NullMarked
package io.gluesmith.core.read.parquet;

import org.jspecify.annotations.NullMarked;
