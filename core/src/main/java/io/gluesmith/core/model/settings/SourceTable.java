package io.gluesmith.core.model.settings;

import io.gluesmith.core.model.schema.Column;
import java.util.List;

/** One table of the source database. Its JSON form is stored. */
public record SourceTable(List<Column> columns, List<String> primaryKey) {}
