/** What is in a file, and what its writer meant by its name. Nothing here knows of Glue. */
package io.gluesmith.core.read;
