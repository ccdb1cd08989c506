/** Values: locations, files, columns, layouts, tables, changes and findings. No I/O. Every other layer uses it. */
package io.gluesmith.core.model;
