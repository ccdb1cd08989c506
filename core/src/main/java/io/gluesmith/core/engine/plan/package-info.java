/** Pure functions from what a survey found to the changes that are due. */
package io.gluesmith.core.engine.plan;
