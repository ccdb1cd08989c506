package io.gluesmith.jira;

import static java.util.stream.Collectors.joining;

import io.gluesmith.jira.CommentBody.Banner;
import io.gluesmith.jira.CommentBody.Block;
import io.gluesmith.jira.CommentBody.Bullets;
import io.gluesmith.jira.CommentBody.Code;
import io.gluesmith.jira.CommentBody.Heading;
import io.gluesmith.jira.CommentBody.Link;
import io.gluesmith.jira.CommentBody.Paragraph;
import io.gluesmith.jira.CommentBody.Span;
import java.util.List;
import java.util.regex.Pattern;

/** A document in wiki markup, which Data Center takes. */
final class WikiMarkup {
    /** A zero-width space breaks up the markup that has no escape. Ordinary names and paths never need one. */
    private static final String BREAK = "\u200B";

    private static final Pattern ESCAPABLE = Pattern.compile("[*_\\-{}\\[\\]!()#+^~?]");
    private static final Pattern UNESCAPABLE = Pattern.compile(
            String.join(
                    "|",
                    "\\\\", // would escape what follows, or with a second one break the line
                    "&(?=#?\\w+;)", // an HTML entity
                    ":(?=[DP](?![a-z0-9]))", // an emoticon
                    "(?:https?|ftps?|file|irc|nntp|mailto)(?=:)"), // a link
            Pattern.CASE_INSENSITIVE);
    private static final Pattern STARTS_A_BLOCK = Pattern.compile("^(?=\\s|\\||h[1-6]\\.|bq\\.)");
    private static final Pattern SPACE_AT_AN_EDGE = Pattern.compile("^(?=\\h)|(?<=\\h)$");
    private static final Pattern ENDS_NOFORMAT = Pattern.compile("\\{(?=noformat)", Pattern.CASE_INSENSITIVE);

    private WikiMarkup() {}

    static String of(CommentBody document) {
        return document.blocks().stream().map(WikiMarkup::block).collect(joining("\n\n"));
    }

    private static String block(Block block) {
        if (block instanceof Banner banner) {
            String icon = switch (banner.mood()) {
                case SUCCESS -> "(/) ";
                case WARNING -> "(!) ";
                case ERROR -> "(x) ";
            };
            return "h3. " + icon + span(Span.plain(banner.text().text()));
        }
        if (block instanceof Heading heading) {
            return "h4. " + line(heading.spans());
        }
        if (block instanceof Bullets bullets) {
            return bullets.items().stream().map(item -> "* " + block(item)).collect(joining("\n"));
        }
        if (block instanceof Code code) {
            return "{noformat}\n" + ENDS_NOFORMAT.matcher(code.text()).replaceAll("{" + BREAK) + "\n{noformat}";
        }
        if (block instanceof Link link) {
            String target = link.target().toASCIIString().replace("[", "%5B").replace("]", "%5D");
            return "[" + span(link.text()) + "|" + target + "]";
        }
        return line(((Paragraph) block).spans());
    }

    private static String line(List<Span> spans) {
        String line = spans.stream()
                .filter(span -> !span.text().isEmpty())
                .map(WikiMarkup::span)
                .collect(joining());
        return STARTS_A_BLOCK.matcher(line).replaceFirst(BREAK);
    }

    private static String span(Span span) {
        String broken = UNESCAPABLE.matcher(span.text()).replaceAll("$0" + BREAK);
        String text = ESCAPABLE.matcher(broken).replaceAll("\\\\$0");
        return switch (span.style()) {
            case PLAIN -> text;
            // Atlassian's parser reads what is between asterisks a second time, when its escapes are gone.
            case STRONG -> text.equals(span.text()) ? "*" + enclosable(text) + "*" : text;
            case CODE -> "{{" + enclosable(text) + "}}";
        };
    }

    /** A style's marks count only when they touch something other than a space. */
    private static String enclosable(String text) {
        return SPACE_AT_AN_EDGE.matcher(text).replaceAll(BREAK);
    }
}
