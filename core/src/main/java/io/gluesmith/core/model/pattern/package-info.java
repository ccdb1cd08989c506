/** OLake's syntax for partition folders, which lakes are both published and repartitioned by. */
@NullMarked
package io.gluesmith.core.model.pattern;

import org.jspecify.annotations.NullMarked;
