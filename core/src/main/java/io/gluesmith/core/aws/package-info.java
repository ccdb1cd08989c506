/** The adapters for S3, Glue and Athena. The SDK's types and errors stop here, and nothing here knows of DMS. */
package io.gluesmith.core.aws;
