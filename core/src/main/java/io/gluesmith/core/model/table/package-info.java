/** Tables, views and partitions as the catalog has them, and how to read back what Gluesmith published. */
@NullMarked
package io.gluesmith.core.model.table;

import org.jspecify.annotations.NullMarked;
