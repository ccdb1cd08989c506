/** A schema's Glue crawler: defining it, running it once, and finding what it wrote. */
@NullMarked
package io.gluesmith.core.aws.crawler;

import org.jspecify.annotations.NullMarked;
