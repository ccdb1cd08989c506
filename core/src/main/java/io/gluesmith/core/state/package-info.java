/** What a target keeps between runs: the journal, the scan cache, open problems and locks. It never sees the configuration. */
package io.gluesmith.core.state;
