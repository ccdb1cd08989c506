package io.gluesmith.core.model.partition;

import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The folders of some partitions, by path or by address. An engine reads all that lies below a partition's folder. */
public final class PartitionFolders {
    private final NavigableSet<String> folders = new TreeSet<>();

    public PartitionFolders(Stream<String> folders) {
        folders.forEach(this.folders::add);
    }

    public void add(String folder) {
        folders.add(folder);
    }

    /** Those that hold the file or the folder, other than itself, the outermost first. */
    public Stream<String> around(String path) {
        return IntStream.range(0, path.length() - 1)
                .filter(i -> path.charAt(i) == '/')
                .mapToObj(slash -> path.substring(0, slash + 1))
                .filter(folders::contains);
    }

    /** One that the folder holds, other than itself. */
    public Optional<String> within(String folder) {
        return Optional.ofNullable(folders.higher(folder)).filter(next -> next.startsWith(folder));
    }
}
