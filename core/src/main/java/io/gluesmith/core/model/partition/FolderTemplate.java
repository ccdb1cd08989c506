package io.gluesmith.core.model.partition;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How partition values map to folders, and back: fixed text with a place for each key, as in {@code dt=${day}/}. Layouts,
 * projections and repartitioning patterns all come down to one of these. Values are spelled as they are in a path.
 */
public final class FolderTemplate {
    /** What a value looks like when it is a whole folder's name, or the end of one. */
    public static final String ANY_VALUE = "[^/]+";

    private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{([^}]*)}");

    private final List<Piece> pieces;
    private final Pattern folder;

    public sealed interface Piece {}

    public record Text(String text) implements Piece {}

    /** The regular expression has no group of its own. */
    public record Key(String name, String regex) implements Piece {}

    public FolderTemplate(List<Piece> pieces) {
        this.pieces = List.copyOf(pieces);
        this.folder = Pattern.compile(spell(Pattern::quote, key -> "(" + key.regex() + ")"));
    }

    /** Reads a template as Athena spells it. The function gives each key's regular expression. */
    public static FolderTemplate parse(String text, UnaryOperator<String> regexOfKey) {
        List<Piece> pieces = new ArrayList<>();
        Matcher placeholder = PLACEHOLDER.matcher(text);
        int end = 0;
        while (placeholder.find()) {
            pieces.add(new Text(text.substring(end, placeholder.start())));
            pieces.add(new Key(placeholder.group(1), regexOfKey.apply(placeholder.group(1))));
            end = placeholder.end();
        }
        pieces.add(new Text(text.substring(end)));
        return new FolderTemplate(pieces);
    }

    /** A folder for each key, each named by its label, an equals sign and the value. */
    public static FolderTemplate hiveStyle(List<String> labels, List<Key> keys) {
        return new FolderTemplate(IntStream.range(0, keys.size())
                .boxed()
                .flatMap(i -> Stream.<Piece>of(new Text(labels.get(i) + "="), keys.get(i), new Text("/")))
                .toList());
    }

    /** The same template, below a folder with this address. */
    public FolderTemplate within(String address) {
        return new FolderTemplate(
                Stream.concat(Stream.of(new Text(address)), pieces.stream()).toList());
    }

    /** The same template, with these names for its keys. */
    FolderTemplate withKeys(List<String> names) {
        Iterator<String> rest = names.iterator();
        return new FolderTemplate(pieces.stream()
                .map(piece -> piece instanceof Key key ? new Key(rest.next(), key.regex()) : piece)
                .toList());
    }

    /** In the order of their places, which is that of all values here. */
    public List<String> keys() {
        return pieces.stream()
                .filter(Key.class::isInstance)
                .map(piece -> ((Key) piece).name())
                .toList();
    }

    /** The folder that a path starts with, and its values. */
    public Optional<Layout.Partition> match(String path) {
        return match(path, Matcher::lookingAt);
    }

    /** Like {@link #match}, for a path that must end with the folder. */
    Optional<Layout.Partition> matchWhole(String path) {
        return match(path, Matcher::matches);
    }

    private Optional<Layout.Partition> match(String path, Predicate<Matcher> test) {
        Matcher found = folder.matcher(path);
        if (!test.test(found)) {
            return Optional.empty();
        }
        Stream<String> values = IntStream.rangeClosed(1, found.groupCount()).mapToObj(found::group);
        return Optional.of(new Layout.Partition(values.toList(), found.group()));
    }

    /** Whether this is too short to match, while some path that starts with it would. */
    public boolean isStartOfFolder(String prefix) {
        Matcher found = folder.matcher(prefix);
        return !found.lookingAt() && found.hitEnd();
    }

    public String folderOf(List<String> values) {
        Iterator<String> rest = values.iterator();
        return spell(text -> text, key -> rest.next());
    }

    /** As Athena spells it. */
    public String text() {
        return spell(text -> text, key -> "${" + key.name() + "}");
    }

    private String spell(UnaryOperator<String> text, Function<Key, String> key) {
        StringBuilder spelled = new StringBuilder();
        pieces.forEach(piece ->
                spelled.append(piece instanceof Text fixed ? text.apply(fixed.text()) : key.apply((Key) piece)));
        return spelled.toString();
    }
}
