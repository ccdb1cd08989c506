/** Survey, plan, apply: the steps that commands are made of. Nothing here knows of any one command. */
package io.gluesmith.core.engine;
