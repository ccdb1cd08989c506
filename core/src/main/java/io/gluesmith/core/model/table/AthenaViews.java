package io.gluesmith.core.model.table;

import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import io.gluesmith.core.model.lake.S3Folder;
import io.gluesmith.core.model.schema.Column;
import io.gluesmith.core.model.text.Json;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Athena's views, in the form in which Athena itself keeps them in Glue. */
public final class AthenaViews {

    /** A view has no location, so this property says which folder it is of. */
    static final String SOURCE = "gluesmith.source";

    private static final Pattern TEXT = Pattern.compile("/\\* Presto View: ([A-Za-z0-9+/=]+) \\*/");
    private static final String CATALOG = "awsdatacatalog";

    @JsonPropertyOrder({"originalSql", "catalog", "schema", "columns", "runAsInvoker"})
    private record Stored(
            String originalSql, String catalog, String schema, List<StoredColumn> columns, boolean runAsInvoker) {}

    @JsonPropertyOrder({"name", "type"})
    private record StoredColumn(String name, String type) {}

    private AthenaViews() {}

    /** The view, with the description, comments and other properties of whatever has its name now. */
    public static TableDefinition define(
            String database, TableDefinition before, S3Folder source, String sql, List<Column> columns) {
        Stream<StoredColumn> typed = columns.stream()
                .map(column -> new StoredColumn(column.name(), column.type().inSql()));
        Stored stored = new Stored(sql, CATALOG, database, typed.toList(), true);
        Map<String, String> parameters = new TreeMap<>(before.parameters());
        parameters.keySet().removeIf(name -> Projection.isProperty(name) || StorageFormat.isProperty(name));
        parameters.putAll(Map.of(
                "presto_view", "true", "comment", "Presto View", TableOwnership.MARK, "true", SOURCE, source.uri()));
        return new TableDefinition(
                before.name(),
                before.description(),
                before.owner(),
                new StorageDefinition(
                        "", ColumnDefinition.of(columns, before.storage().columns()), "", "", "", Map.of()),
                List.of(),
                parameters,
                Optional.of("/* Presto View: " + Base64.getEncoder().encodeToString(Json.bytes(stored)) + " */"));
    }

    /** A view that stands beside a folder's table, with properties of its own. */
    public static TableDefinition defineDerived(
            String database,
            DerivedTable role,
            TableDefinition before,
            S3Folder source,
            String sql,
            List<Column> columns,
            Map<String, String> properties) {
        Map<String, String> parameters = new TreeMap<>(before.parameters());
        parameters.putAll(properties);
        parameters.put(DerivedTable.ROLE, role.label());
        return define(database, before.withParameters(parameters), source, sql, columns);
    }

    /** A view's query, if it has one that can be read. */
    public static Optional<String> sqlOf(TableDefinition view) {
        try {
            return view.view()
                    .map(TEXT::matcher)
                    .filter(Matcher::matches)
                    .map(text -> Base64.getDecoder().decode(text.group(1)))
                    .map(json -> Json.read(json, Stored.class).originalSql());
        } catch (IllegalArgumentException | UncheckedIOException e) {
            return Optional.empty();
        }
    }

    /** Whether this is one of ours, for that folder. */
    static boolean isOver(TableDefinition view, S3Folder folder) {
        return TableOwnership.isOurs(view) && source(view).equals(Optional.of(folder));
    }

    public static Optional<S3Folder> source(TableDefinition view) {
        return view.parameter(SOURCE).flatMap(S3Folder::parse);
    }
}
