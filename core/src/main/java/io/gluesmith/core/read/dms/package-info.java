/** What is particular to AWS DMS: its file names, its control tables, its Op column and its full loads. */
@NullMarked
package io.gluesmith.core.read.dms;

import org.jspecify.annotations.NullMarked;
