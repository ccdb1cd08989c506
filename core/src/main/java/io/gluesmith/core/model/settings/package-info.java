/** What is known of a table's columns from outside its files: from the configuration, or from the source's catalog. */
@NullMarked
package io.gluesmith.core.model.settings;

import org.jspecify.annotations.NullMarked;
