package io.gluesmith.core.engine.plan.table;

import io.gluesmith.core.model.schema.Column;
import io.gluesmith.core.model.schema.HiveType;
import io.gluesmith.core.model.settings.ColumnSettings;
import io.gluesmith.core.model.table.StorageFormat;
import io.gluesmith.core.model.table.TableFamily;
import io.gluesmith.core.read.csv.CsvColumnNames;
import io.gluesmith.core.read.csv.CsvRules;
import io.gluesmith.core.read.csv.CsvSyntax;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a published table, and the configuration, say about how its CSV files are to be read. */
public record PublishedCsv(TableFamily published, ColumnSettings settings) {

    public Optional<CsvSyntax> syntax() {
        return published
                .base()
                .flatMap(StorageFormat::dialectOf)
                .map(dialect -> new CsvSyntax(dialect.delimiter(), dialect.header(), List.of()));
    }

    /** Whether the table has Op, or is to have it, whatever its files are now. */
    public boolean expectsOp() {
        return hasOp() || CsvColumnNames.startWithOp(settings.csvNames()) || settings.mayHaveKey();
    }

    public CsvRules rules(CsvSyntax syntax) {
        Map<String, HiveType> types = new HashMap<>();
        published.columns().forEach(column -> types.put(column.name(), column.type()));
        types.putAll(settings.csvTypes());
        types.values().removeIf(HiveType.STRING::equals);

        List<String> names = new ArrayList<>(CsvColumnNames.withOp(settings.csvNames(), false));
        if (syntax().filter(CsvSyntax::header).isEmpty()) {
            published.columns().stream()
                    .skip(names.size() + (hasOp() ? 1L : 0L))
                    .map(Column::name)
                    .forEach(names::add);
        }
        return new CsvRules(
                syntax,
                settings.csv(),
                names,
                settings.excluded().without(types),
                settings.log().timestampColumn());
    }

    private boolean hasOp() {
        return published.base().flatMap(StorageFormat::startsWithOp).orElse(false);
    }
}
