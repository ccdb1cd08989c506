/** The adapter for S3: listing, reading, copying and deleting, in the lake's terms. */
@NullMarked
package io.gluesmith.core.aws.s3;

import org.jspecify.annotations.NullMarked;
