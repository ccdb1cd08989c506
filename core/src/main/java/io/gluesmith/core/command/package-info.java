/** One package for each command: a short use of the engine, with its report. Nothing here knows of the terminal, Lambda or Jira. */
package io.gluesmith.core.command;
