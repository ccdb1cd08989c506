/** Holds a ticket's run to the plan that was approved: plans as data, where they are kept, and how two compare. */
@NullMarked
package io.gluesmith.lambdas.approval;

import org.jspecify.annotations.NullMarked;
