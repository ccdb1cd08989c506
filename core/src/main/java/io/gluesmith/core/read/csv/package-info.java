/** Reads the first lines of CSV files, to learn how they are written and whether their columns line up. */
@NullMarked
package io.gluesmith.core.read.csv;

import org.jspecify.annotations.NullMarked;
