package io.gluesmith.core.state.scancache;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** The different things that a table's files hold, by number. Most tables have a few, however many files they have. */
public final class ContentIndex {

    private final NavigableMap<Integer, FileContent> byNumber;
    private final Map<FileContent, List<Integer>> alike = new HashMap<>();

    ContentIndex(Map<Integer, FileContent> stored) {
        byNumber = new TreeMap<>(stored);
        byNumber.forEach((number, content) -> numbersLike(content).add(number));
    }

    public synchronized int numberOf(FileContent content) {
        List<Integer> numbers = numbersLike(content);
        for (int number : numbers) {
            Optional<FileContent> both = get(number).plus(content);
            if (both.isPresent()) {
                byNumber.put(number, both.get());
                return number;
            }
        }
        int number = byNumber.isEmpty() ? 0 : byNumber.lastKey() + 1;
        byNumber.put(number, content);
        numbers.add(number);
        return number;
    }

    public synchronized FileContent get(int number) {
        return requireNonNull(byNumber.get(number));
    }

    private List<Integer> numbersLike(FileContent content) {
        return alike.computeIfAbsent(content.withoutKinds(), first -> new ArrayList<>());
    }
}
