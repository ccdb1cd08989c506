/** OLake's conventions: its catalog file, the columns that it adds, and what its file names say. */
@NullMarked
package io.gluesmith.core.read.olake;

import org.jspecify.annotations.NullMarked;
