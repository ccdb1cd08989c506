package io.gluesmith.core.model.report;

/** One move, with both paths relative to the table's location. */
public record MovedFile(String from, String to) {}
