/** Whatever is wrong with a table, as data. Reports, status, alerts and tickets are all made from it. */
@NullMarked
package io.gluesmith.core.model.finding;

import org.jspecify.annotations.NullMarked;
